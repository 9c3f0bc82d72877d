import { unique } from '../collections';
import { LEARNINGS } from './autopilot/files';
import { numberAt } from './autopilot/history';
import { rollbackNoteTimes } from './autopilot/texts';
import { type Books, currentPhase, highest } from './books';
import { othersEvents, pastRollbacks } from './rollbacks';

/** In dollars. Null is unknown, and is never shown as 0. */
export interface Costs {
  spent: number | null;
  kept: number | null;
  rolledBack: number | null;
  /** Of the phases that stand and have both figures: what was estimated for them, and what they cost. */
  estimate: { estimated: number; actual: number; accuracy: number } | null;
  phases: PhaseCost[];
}

export interface PhaseCost {
  phase: number;
  name: string | null;
  estimated: number | null;
  kept: number | null;
  rolledBack: number | null;
}

export function rounded(amount: number): number {
  return Number(amount.toFixed(6)) || 0;
}

/** The sum of what is known; null if nothing is. */
export function sumKnown(amounts: (number | null | undefined)[]): number | null {
  const known = amounts.filter((amount) => typeof amount === 'number');
  return known.length > 0 ? rounded(known.reduce((sum, amount) => sum + amount, 0)) : null;
}

export function costsOf(books: Books): Costs {
  const { facts, record } = books;
  const ledger = ledgerOf(books);
  const phases = phaseCosts(books, ledger);
  const allGone = !currentPhase(books) && phases.some((phase) => phase.rolledBack);
  const byPhase = sumKnown(phases.map((phase) => phase.kept)) ?? (allGone ? 0 : null);
  const counted = byPhase === null ? null : rounded(byPhase + ledger.amount);
  // Each total misses something: history.json the phase in progress, the usage log an earlier session.
  const stated = highest([facts.usage.total, numberAt(record?.value, 'costs', 'actual')]);
  const spent = ledger.whole || stated !== null ? highest([stated, counted]) : null;
  const rolledBack = ledger.whole ? ledger.amount : null;
  const kept = spent === null || rolledBack === null ? byPhase : rounded(Math.max(0, spent - rolledBack));
  return {
    spent,
    kept,
    rolledBack: spent === null ? rolledBack || null : rolledBack,
    estimate: estimateOf(books, phases, kept),
    phases,
  };
}

function phaseCosts(books: Books, ledger: Ledger): PhaseCost[] {
  const { facts, phaseTags, tags, operations } = books;
  const events = operations.map((operation) => operation.details?.rollback?.costByPhase ?? {});
  const numbers = [...facts.phases.keys(), ...facts.usage.byPhase.keys(), ...tags.flatMap((tag) => tag.phase ?? [])];
  const reached = (ledger.amount > 0 || !ledger.whole ? currentPhase(books) : null) ?? Number.POSITIVE_INFINITY;
  return unique([...numbers, ...events.flatMap(Object.keys).map(Number)])
    .sort((a, b) => a - b)
    .map((phase) => {
      const [file, logged] = [facts.phases.get(phase), facts.usage.byPhase.get(phase)];
      const amounts = events.flatMap((event) => event[phase] ?? []);
      const rolledBack = Math.max(0, sumKnown(amounts) ?? 0) || null;
      const abandoned = tags.some((tag) => tag.phase === phase) && !phaseTags.has(phase);
      // The usage log still has the row of an attempt that was rolled back, until the phase is run again.
      const stale = phase > reached || (rolledBack ? amounts.includes(logged?.actual ?? 0) : abandoned);
      return {
        phase,
        name: file?.name ?? null,
        estimated: file?.estimated ?? logged?.estimated ?? null,
        kept: file?.actual ?? phaseTags.get(phase)?.cost ?? (stale ? null : (logged?.actual ?? null)),
        rolledBack,
      };
    });
}

/** What is on record as rolled back. */
interface Ledger {
  amount: number;
  /** False where there has been a rollback whose cost is not on record. */
  whole: boolean;
}

/** The journal's amounts, and whatever history.json's total has beyond the part that came from them. */
export function ledgerOf(books: Books): Ledger {
  const { operations, record } = books;
  const events = Array.isArray(record?.value.rollbacks) ? (record.value.rollbacks as unknown[]) : [];
  const others = new Set(othersEvents(record, operations));
  const shared = sumKnown(
    events.filter((event) => !others.has(event)).map((event) => numberAt(event, 'costRolledBack')),
  );
  const recorded = numberAt(record?.value, 'costs', 'rolledBack');
  const own = operations.map((operation) => operation.details?.rollback?.cost);
  const total = sumKnown([...own, recorded === null ? null : Math.max(0, recorded - (shared ?? 0))]);
  const priced = total !== null || pastRollbacks(operations, record).every((rollback) => rollback.undone);
  return { amount: Math.max(0, total ?? 0), whole: priced && (others.size > 0 || !rolledBackElsewhere(books)) };
}

/** A clone has neither the journal nor history.json, but its checkpoints and its learnings tell of a rollback. */
function rolledBackElsewhere({ operations, standing, texts }: Books): boolean {
  const abandoned = new Set(operations.flatMap(({ details }) => details?.standing?.abandons ?? []));
  const noted = new Set(operations.map(({ details }) => details?.rollback?.noted));
  return (
    [...standing.reached].some((commit) => !standing.live.has(commit) && !abandoned.has(commit)) ||
    rollbackNoteTimes(texts.get(LEARNINGS) ?? '').some((time) => !noted.has(time))
  );
}

function estimateOf({ facts, phaseTags, record }: Books, phases: PhaseCost[], kept: number | null): Costs['estimate'] {
  const finished = phases.filter(
    ({ phase, estimated, kept: cost }) =>
      estimated && cost !== null && (phaseTags.has(phase) || facts.phases.get(phase)?.complete),
  );
  const status = record?.value.status;
  const whole = finished.length === 0 && typeof status === 'string' && /^\s*completed/i.test(status.normalize('NFKC'));
  const estimated = whole
    ? numberAt(record?.value, 'costs', 'estimated')
    : sumKnown(finished.map((phase) => phase.estimated));
  const actual = whole ? kept : sumKnown(finished.map((phase) => phase.kept));
  if (!estimated || actual === null) return null;
  return {
    estimated,
    actual,
    accuracy: Math.max(0, Math.round(100 - (Math.abs(actual - estimated) / estimated) * 100)),
  };
}
