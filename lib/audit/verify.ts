import { setImmediate as pause } from 'node:timers/promises';
import { type EntryRow, selectEntriesAfter, selectEntryHash, selectLastEntry } from '@/db/queries/audit';
import { type ChainRow, openChain, updateChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { type Anchor, EMPTY_ANCHOR, readAnchor } from './anchor';
import { addBreak } from './breaks';
import { entryHash } from './entry';

export interface Verification {
  valid: boolean;
  /** How many entries are sound, counting from the first. */
  entries: number;
  head: string;
  problem: Notice | null;
}

const PAGE = 1000;

/** Checks every entry of this machine's chain for a project, and its end against the anchor. */
export function verifyChain(ctx: Context, projectId: string): Verification {
  const steps = verifying(ctx, openChain(ctx.db, projectId, 'own'), EMPTY_ANCHOR);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** The same for what follows `from` in an own or a teammate's chain, pausing so that a server goes on answering. */
export async function verifyFrom(ctx: Context, chain: ChainRow, from: Anchor): Promise<void> {
  for (const _ of verifying(ctx, chain, from)) await pause();
}

/** The result is stored with the chain. */
function* verifying(ctx: Context, chain: ChainRow, from: Anchor): Generator<void, Verification> {
  // The anchor is read first: entries appended meanwhile only put the database ahead of it.
  const anchor = anchorOf(ctx, chain);
  let end = from;
  let problem: Notice | null = null;
  for (let more = true; more && !problem; yield) {
    const rows = selectEntriesAfter(ctx.db, chain.id, end.count, PAGE);
    more = rows.length === PAGE;
    for (const row of rows) {
      problem = entryProblem(chain, end, row);
      if (problem) break;
      end = { count: row.seq, head: row.hash };
    }
  }
  problem ??= anchorProblem(ctx, chain, anchor ?? anchorOf(ctx, chain), end);
  if (problem) addBreak(ctx, chain, problem);
  if (from.count === 0 || end !== from)
    updateChain(ctx.db, chain.id, { ...end, ...(from.count === 0 && { checkedAt: ctx.now() }) });
  problem ??= chain.breaks[0] ?? null;
  return { valid: !problem, entries: end.count, head: end.head, problem };
}

/** For the copy of a teammate's chain, it is the head that they signed. */
function anchorOf(ctx: Context, { source, projectId, signed }: ChainRow): Anchor | null {
  if (source === 'own') return readAnchor(ctx, projectId);
  return signed ? { count: signed.count, head: signed.hash } : EMPTY_ANCHOR;
}

function entryProblem(chain: ChainRow, previous: Anchor, { seq, record, hash, details }: EntryRow): Notice | null {
  if (seq > previous.count + 1)
    return notice('audit-gap', { from: previous.count + 1, count: seq - previous.count - 1 });
  const sound =
    seq === previous.count + 1 &&
    hash === entryHash(previous.head, record) &&
    (chain.source !== 'own' || record.endsWith(`"details":"${sha256(details ?? '')}"}`));
  return sound ? null : notice('audit-altered', { seq });
}

function anchorProblem(ctx: Context, chain: ChainRow, anchor: Anchor | null, end: Anchor): Notice | null {
  if (!anchor) return end.count === 0 ? null : notice('audit-unanchored');
  const found = selectLastEntry(ctx.db, chain.id)?.seq ?? 0;
  if (anchor.count > found) return notice('audit-shortened', { found, expected: anchor.count });
  const agrees = anchor.count === 0 || selectEntryHash(ctx.db, chain.id, anchor.count) === anchor.head;
  return agrees ? null : notice('audit-rewritten');
}
