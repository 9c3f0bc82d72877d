import { type EntryRow, selectEntriesAfter, selectEntryHash } from '@/db/queries/audit';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { type Anchor, EMPTY_ANCHOR, readAnchor } from './anchor';
import { entryHash } from './entry';

export interface Verification {
  valid: boolean;
  /** How many entries are sound, counting from the first. */
  entries: number;
  head: string;
  problem: Notice | null;
}

const PAGE = 2000;

/** Checks every entry of a project's chain, and its end against the anchor. */
export function verifyChain(ctx: Context, projectId: string): Verification {
  // The anchor is read first: entries appended meanwhile only put the database ahead of it.
  const anchor = readAnchor(ctx, projectId);
  let end = EMPTY_ANCHOR;
  const result = (problem: Notice | null): Verification => ({
    valid: !problem,
    entries: end.count,
    head: end.head,
    problem,
  });
  for (
    let rows = selectEntriesAfter(ctx.db, projectId, 0, PAGE);
    rows.length > 0;
    rows = selectEntriesAfter(ctx.db, projectId, end.count, PAGE)
  ) {
    for (const row of rows) {
      const problem = entryProblem(end, row);
      if (problem) return result(problem);
      end = { count: row.seq, head: row.hash };
    }
  }
  return result(anchorProblem(ctx, projectId, anchor ?? readAnchor(ctx, projectId), end));
}

function entryProblem(previous: Anchor, { seq, record, hash, details }: EntryRow): Notice | null {
  if (seq !== previous.count + 1)
    return notice('audit-gap', { from: previous.count + 1, count: seq - previous.count - 1 });
  const sound = hash === entryHash(previous.head, record) && record.endsWith(`"details":"${sha256(details)}"}`);
  return sound ? null : notice('audit-altered', { seq });
}

function anchorProblem(ctx: Context, projectId: string, anchor: Anchor | null, end: Anchor): Notice | null {
  if (!anchor) return end.count === 0 ? null : notice('audit-unanchored');
  if (anchor.count > end.count) return notice('audit-shortened', { found: end.count, expected: anchor.count });
  const agrees = anchor.count === 0 || selectEntryHash(ctx.db, projectId, anchor.count) === anchor.head;
  return agrees ? null : notice('audit-rewritten');
}
