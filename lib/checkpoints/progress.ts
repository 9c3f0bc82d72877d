import { unique } from '../collections';
import type { Facts } from './autopilot/phases';
import { type Books, completePhases, currentPhase, highest, tasksDone } from './books';
import { costsOf, ledgerOf, rounded, sumKnown } from './costs';
import type { Progress, RollbackFacts } from './details';
import type { Tag } from './tags';

export function progressNow(books: Books): Progress {
  const costs = costsOf(books);
  const tasks = costs.phases.map(({ phase }) => tasksDone(books.facts, phase, books.phaseTags.get(phase)));
  return { phase: currentPhase(books), tasks: sumKnown(tasks), cost: costs.kept };
}

/** Autopilot's files and the phase checkpoints, as a change leaves them. */
export interface Outcome {
  facts: Facts;
  phaseTags: Map<number, Tag>;
  /** Whether a phase's work is gone. */
  isLater: (phase: number) => boolean;
}

/** What is on record at the commit that a rollback goes to. */
export interface Then extends Omit<Outcome, 'isLater'> {
  /** The checkpoint that was asked for, if one was. */
  tag: Tag | undefined;
  /** It has checkpoints that do not stand now. */
  revives: boolean;
  /** The earlier rollback that started from this very commit. */
  left: RollbackFacts | undefined;
}

export interface Reach extends Pick<Outcome, 'isLater'> {
  phase: number | null;
}

/** How far the work had got at the target. */
export function reachOf(books: Books, then: Then): Reach {
  const tagged = books.tags.some((tag) => tag.phase !== null);
  const phase =
    then.tag?.phase ??
    then.left?.fromPhase ??
    highest([...then.phaseTags.keys(), ...completePhases(then.facts), tagged ? 0 : null]);
  // Phases of one wave run side by side, so the tags know better than the numbers. On an abandoned line, though,
  // a phase has no tag when a later attempt has taken its name.
  const isLater = (each: number): boolean =>
    phase !== null && !then.phaseTags.has(each) && (each > phase || (!then.revives && books.phaseTags.has(each)));
  return { phase, isLater };
}

/** What each phase has kept afterwards, by the sources that `costsOf` will read then, and what it gives up for that. */
export function costShift(
  books: Books,
  { facts, phaseTags, isLater }: Outcome,
): { kept: Map<number, number | null>; costByPhase: Record<string, number> } {
  const now = new Map(costsOf(books).phases.map((each) => [each.phase, each]));
  const kept = new Map<number, number | null>();
  const costByPhase: Record<string, number> = {};
  for (const phase of unique([...now.keys(), ...facts.phases.keys()])) {
    const before = now.get(phase)?.kept ?? null;
    const logged = isLater(phase) ? null : (facts.usage.byPhase.get(phase)?.actual ?? null);
    const after = facts.phases.get(phase)?.actual ?? phaseTags.get(phase)?.cost ?? logged;
    kept.set(phase, after);
    if (before !== after) costByPhase[phase] = rounded((before ?? 0) - (after ?? 0));
  }
  return { kept, costByPhase };
}

/** The part of what a rollback took back that no phase accounts for, such as that of a task in progress. */
export function beyondPhases({ cost, costByPhase }: RollbackFacts): number {
  return cost === null ? 0 : rounded(cost - (sumKnown(Object.values(costByPhase)) ?? 0));
}

export interface Journey extends Pick<RollbackFacts, 'cost' | 'costByPhase'> {
  before: Progress;
  after: Progress;
}

/** Where going to another commit leaves the phases, the tasks and the cost. `facts` is of the files afterwards. */
export function journeyTo(books: Books, { phase, isLater, phaseTags, left }: Then & Reach, facts: Facts): Journey {
  const before = progressNow(books);
  const { kept, costByPhase } = costShift(books, { facts, phaseTags, isLater });
  const staying = [...kept.keys()].filter((each) => !isLater(each));
  // Before the first phase a figure is 0, in a project that keeps that figure at all.
  const total = (amounts: (number | null)[], now: number | null): number | null =>
    phase === null ? null : (sumKnown(amounts) ?? (phase === 0 && now !== null ? 0 : null));
  const summed = staying.some((each) => kept.get(each) === null) ? null : total([...kept.values()], before.cost);
  const reached = summed === null ? null : rounded(summed + Math.max(0, left ? beyondPhases(left) : 0));
  const moved =
    before.cost === null || reached === null ? sumKnown(Object.values(costByPhase)) : rounded(before.cost - reached);
  return {
    before,
    after: {
      phase,
      tasks: total(
        staying.map((each) => tasksDone(facts, each, phaseTags.get(each))),
        before.tasks,
      ),
      cost: reached ?? (before.cost === null || moved === null ? null : rounded(before.cost - moved)),
    },
    // No more can come back than is on record as rolled back.
    cost: moved === null ? null : rounded(Math.max(moved, -ledgerOf(books).amount)),
    costByPhase,
  };
}
