import { transaction } from '@/db/open';
import { deleteEntries, insertEntries, markEntries, selectEntriesAfter, selectOfOperations } from '@/db/queries/audit';
import { type ChainRow, selectChains, updateChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { parseRecord } from '../files/json';
import { addBreak } from './breaks';
import type { AuditEvent, Mark } from './entry';
import { eventIn } from './event';

/** What another tool's log, or git, holds now. An event's `operation` is what it is recognised by, wherever it is found. */
export interface Reading {
  stamp: string | null;
  /** How many lines or items there are, rollbacks or not. */
  count: number;
  found: { seq: number; event: AuditEvent; mark: Mark | null }[];
  problem?: Notice | null;
  remarks?: Notice[];
}

/** The same on every machine, so that a teammate's note finds the entry that it is about. */
function hashOf(operation: string): string {
  return sha256(`foreign ${operation}`);
}

/** Brings a log's entries up to date. One that has gone from a log is kept and marked; a commit that has gone is dropped. */
export function storeReading(
  ctx: Context,
  chain: ChainRow,
  { stamp, count, found, problem, remarks = [] }: Reading,
): void {
  const present = new Map(found.toReversed().map((each) => [hashOf(each.event.operation), each]));
  transaction(ctx.db, () => {
    const stored = selectEntriesAfter(ctx.db, chain.id, 0, Number.MAX_SAFE_INTEGER);
    const markNow = ({ hash }: { hash: string }): Mark | null => (present.get(hash) ?? { mark: 'gone' as const }).mark;
    const changed = stored.filter((row) => row.mark !== markNow(row));
    for (const [mark, rows] of Map.groupBy(changed, markNow)) {
      const ids = rows.map(({ id }) => id);
      if (chain.source === 'git') deleteEntries(ctx.db, ids);
      else markEntries(ctx.db, ids, mark);
    }
    const known = new Set([...stored.map(({ hash }) => hash), ...knownElsewhere(ctx, chain, found)]);
    const fresh = [...present].reverse().filter(([hash, { event }]) => !known.has(hash) && eventIn(event));
    insertEntries(
      ctx.db,
      chain.id,
      fresh.map(([hash, { seq, event, mark }]) => ({ seq, hash, mark, record: JSON.stringify(event), details: null })),
    );
    const gone = chain.source === 'git' ? 0 : stored.filter(({ hash }) => !present.has(hash)).length;
    if (problem) addBreak(ctx, chain, problem);
    updateChain(ctx.db, chain.id, {
      stamp,
      count,
      checkedAt: ctx.now(),
      remarks: [...remarks, ...(gone > 0 ? [notice('log-entries-gone', { count: gone })] : [])],
    });
  });
}

/** The hashes of those that the project has already: as Backstep's own entry, a teammate's, or another log's. */
function knownElsewhere(ctx: Context, { projectId }: ChainRow, found: Reading['found']): string[] {
  const chains = new Set(selectChains(ctx.db, [projectId]).map(({ id }) => id));
  const rows = selectOfOperations(
    ctx.db,
    found.map(({ event }) => event.operation),
  );
  return rows.flatMap(({ chainId, record }) => {
    const event = chains.has(chainId) ? eventIn(parseRecord(record)) : undefined;
    return event && !event.about ? [hashOf(event.operation)] : [];
  });
}

/** What other tools leave unsaid. Time 0 is shown as undated. */
export function foreignEvent(
  time: number | null,
  facts: Pick<AuditEvent, 'action' | 'subject' | 'operation'> & Partial<AuditEvent>,
): AuditEvent {
  const known = time !== null && time > 0 && time < Date.UTC(10_000, 0);
  return {
    time: new Date(known ? time : 0).toISOString(),
    actor: null,
    channel: null,
    from: null,
    to: null,
    outcome: 'done',
    ...facts,
    reason: facts.reason?.slice(0, 2000) ?? null,
  };
}

/** Names events that have no id by what they say. The second that says the same is another event. */
export function namer(): (...facts: unknown[]) => string {
  const seen = new Map<string, number>();
  return (...facts) => {
    const key = JSON.stringify(facts);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return sha256(`${key} ${seen.get(key)}`).slice(0, 32);
  };
}
