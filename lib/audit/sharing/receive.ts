import { transaction } from '@/db/open';
import {
  deleteEntries,
  deleteRepeats,
  type EntryRow,
  insertEntries,
  type NewEntryRow,
  selectEntriesBetween,
  selectMarked,
  selectOfOperations,
} from '@/db/queries/audit';
import { type ChainRow, selectChains, updateChain } from '@/db/queries/audit-chains';
import { selectCached, upsertCached } from '@/db/queries/cache';
import type { Context } from '../../context';
import { notice } from '../../errors';
import { parseRecord } from '../../files/json';
import { type Exchange, readText } from '../../git/exchange';
import { type Anchor, EMPTY_ANCHOR } from '../anchor';
import { addBreak } from '../breaks';
import type { AuditEvent } from '../entry';
import { eventIn } from '../event';
import { endProblem, type Line, linkProblem, readLine } from '../lines';
import { type Kept, withDoubted } from '../verify';
import { openShared, SEGMENT_ENTRIES } from './layout';

/** How a chain stood after one of its files. Reading resumes at the first file that has changed. */
interface Progress extends Anchor {
  oid: string;
  /** Something before this point is wrong, so nothing after it can be vouched for. */
  doubt: boolean;
}

type Arrival = Line & { event: AuditEvent };

/**
 * Takes in what a teammate's ref holds now, and returns how many entries are new. Nothing that was fetched earlier is
 * ever changed or removed, and nothing is stored that the chain's own key has not signed. A copy that is `damaged` is
 * read again from the start, which puts back what was deleted or edited here.
 */
export async function receive(
  ctx: Context,
  exchange: Exchange,
  chain: ChainRow,
  commit: string,
  damaged: boolean,
): Promise<number> {
  const shared = await openShared(ctx, exchange, chain.name, commit);
  if (!('head' in shared)) {
    if (commit !== chain.stamp) addBreak(ctx, chain, shared);
    updateChain(ctx.db, chain.id, { stamp: commit });
    return 0;
  }
  const { head, segments } = shared;
  const key = `shared-chain ${chain.id}`;
  const earlier: Progress[] = damaged || !chain.signed ? [] : JSON.parse(selectCached(ctx.db, key, chain.name) ?? '[]');
  const changedAt = earlier.findIndex(({ oid }, at) => oid !== segments[at]?.oid);
  const progress = changedAt < 0 ? earlier : earlier.slice(0, changedAt);
  const checkedAt = progress.length === 0 ? ctx.now() : chain.checkedAt;
  let received = 0;
  let kept: Kept = { ...EMPTY_ANCHOR, doubted: '', ...chain.signed?.kept };
  // The damage is on record by now, so later checks start from what is left.
  if (damaged || !chain.signed) kept.doubted = withDoubted('', selectMarked(ctx.db, chain.id));
  for (const { oid } of segments.slice(progress.length)) {
    const lines = (await readText(ctx, exchange, oid)).split('\n', SEGMENT_ENTRIES + 1).filter(Boolean);
    const start = { ...EMPTY_ANCHOR, doubt: false, ...progress.at(-1), oid };
    // One transaction a file, so that a rollback never waits behind a long chain.
    transaction(ctx.db, () => {
      const { fresh, sound, ...end } = takeSegment(ctx, chain, start, lines);
      kept = { ...kept, ...(sound.count > kept.count && sound), doubted: withDoubted(kept.doubted, fresh) };
      if (chain.signed) updateChain(ctx.db, chain.id, { signed: { ...chain.signed, kept } });
      progress.push(end);
      received += fresh.length;
    });
  }

  const end = progress.at(-1) ?? { ...EMPTY_ANCHOR, doubt: false };
  const before = chain.signed?.count ?? 0;
  const problems = [
    head.count < before && notice('chain-shortened', { found: head.count, expected: before }),
    !end.doubt && endProblem(end, head),
    head.broken && notice('audit-admitted'),
  ];
  // A head dated ahead would make a machine that has gone silent look as if it had just shared.
  const time = new Date(Math.min(Date.parse(head.time), ctx.now())).toISOString();
  transaction(ctx.db, () => {
    for (const problem of problems) if (problem) addBreak(ctx, chain, problem);
    const signed = { ...head, time, owner: chain.signed?.owner ?? head.owner, kept };
    const checked = damaged ? { checkedAt: null } : { count: kept.count, head: kept.head, checkedAt };
    updateChain(ctx.db, chain.id, { stamp: commit, signed, ...checked });
    upsertCached(ctx.db, { key, signature: chain.name, value: JSON.stringify(progress) });
  });
  return received;
}

function readArrival(text: string): Arrival | undefined {
  const line = readLine(text);
  const event = line && eventIn(line.value);
  return line && event?.actor && event.channel ? { ...line, event } : undefined;
}

function takeSegment(
  ctx: Context,
  chain: ChainRow,
  start: Progress,
  texts: string[],
): Progress & { fresh: NewEntryRow[]; sound: Anchor } {
  const lines = texts.map(readArrival);
  const rows = selectEntriesBetween(ctx.db, chain.id, start.count + 1, start.count + lines.length);
  const stored = Map.groupBy(rows, ({ seq }) => seq);
  const related = relatedTo(ctx, chain, lines);
  const fresh: NewEntryRow[] = [];
  let [state, sound] = [start, EMPTY_ANCHOR];
  for (const line of lines) {
    const seq = state.count + 1;
    const edited = line && !state.doubt && !linkProblem(state, line) ? editedAmong(stored.get(seq) ?? [], line) : [];
    if (edited.length > 0) deleteEntries(ctx.db, edited);
    const intact = (rows: EntryRow[] = []): EntryRow[] => rows.filter(({ id }) => !edited.includes(id));
    const same = intact(line && related.get(line.event.operation));
    const copy = same.find(({ record }) => record === line?.record);
    const problem =
      (intact(stored.get(seq)).some(({ record }) => record !== line?.record)
        ? notice('chain-rewritten', { seq })
        : null) ??
      linkProblem(state, line) ??
      (copy && copy.chainId !== chain.id ? notice('chain-copied', { seq }) : null);
    if (problem && !state.doubt) addBreak(ctx, chain, problem);
    state = { ...state, count: line?.seq ?? seq, head: line?.hash ?? '', doubt: state.doubt || problem !== null };
    if (!state.doubt) sound = { count: state.count, head: state.head };
    if (!line || copy || (state.doubt && same.some((row) => row.chainId === chain.id && isRetold(row, line)))) continue;
    fresh.push({
      seq: line.seq,
      record: line.record,
      hash: line.hash,
      details: null,
      mark: state.doubt ? 'broken' : null,
    });
  }
  insertEntries(ctx.db, chain.id, fresh);
  const changes = lines.flatMap((line) => (line && !line.event.about ? [line.event.operation] : []));
  deleteRepeats(ctx.db, chain.projectId, changes);
  return { ...state, fresh, sound };
}

/** The ids of rows that have a sound line's hash or its record, but not both: those were changed on this machine. */
function editedAmong(rows: EntryRow[], line: Line): number[] {
  return rows.flatMap(({ id, hash, record, mark }) =>
    !mark && (hash === line.hash) !== (record === line.record) ? [id] : [],
  );
}

/** What the project's chains hold already of these lines' operations. */
function relatedTo(ctx: Context, { projectId }: ChainRow, lines: (Arrival | undefined)[]): Map<unknown, EntryRow[]> {
  const chains = new Set(selectChains(ctx.db, [projectId]).map(({ id }) => id));
  const rows = selectOfOperations(
    ctx.db,
    lines.flatMap((line) => line?.event.operation ?? []),
  );
  return Map.groupBy(
    rows.filter(({ chainId }) => chains.has(chainId)),
    ({ record }) => parseRecord(record)?.operation,
  );
}

/** Whether a line of a rewritten chain is a stored entry over again, edited or renumbered. The first telling stands. */
function isRetold(row: EntryRow, line: Arrival): boolean {
  const first = parseRecord(row.record);
  const agrees = (key: string): boolean => first?.[key] === line.value[key];
  return agrees('details') || agrees('time') || (!line.event.about && agrees('about') && agrees('outcome'));
}
