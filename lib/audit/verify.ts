import { setImmediate as pause } from 'node:timers/promises';
import { transaction } from '@/db/open';
import {
  LINKS_AT_ONCE,
  type Link,
  linkReader,
  type NewEntryRow,
  selectEntryHash,
  selectLastEntry,
  selectMarked,
} from '@/db/queries/audit';
import { type ChainRow, openChain, updateChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { type Anchor, EMPTY_ANCHOR, readAnchor } from './anchor';
import { addBreak, MOST_BREAKS } from './breaks';
import { entryHash } from './entry';

export interface Verification {
  valid: boolean;
  /** How many entries are sound, counting from the first. */
  entries: number;
  head: string;
  problem: Notice | null;
}

/**
 * What the copy of a teammate's chain should hold, whatever has become of the chain since: the furthest sound entry
 * that was ever fetched, and a digest of the entries that came after a break, which form no chain.
 */
export interface Kept extends Anchor {
  doubted: string;
}

/** Adds entries that came after a break to the digest of those before them. */
export function withDoubted(digest: string, rows: NewEntryRow[]): string {
  return rows.reduce(
    (sum, { seq, hash, record, mark }) => (mark ? entryHash(sum, `${seq} ${hash} ${mark} ${record}`) : sum),
    digest,
  );
}

const PAUSE_EVERY = 4;

/** Checks every entry of this machine's chain for a project, and its end against the anchor. */
export function verifyChain(ctx: Context, projectId: string): Verification {
  const chain = openChain(ctx.db, projectId, 'own');
  const steps = verifying(ctx, chain, EMPTY_ANCHOR);
  let step = steps.next();
  while (!step.done) step = steps.next();
  const problem = step.value.problem ?? chain.breaks[0] ?? null;
  return { ...step.value, valid: !problem, problem };
}

/**
 * Whether what follows `from` in an own or a teammate's chain is sound now, whatever breaks it had before. It pauses so
 * that a server goes on answering.
 */
export async function verifyFrom(ctx: Context, chain: ChainRow, from: Anchor): Promise<boolean> {
  const steps = verifying(ctx, chain, from);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value.valid;
    await pause();
  }
}

/** The result is stored with the chain. A whole check goes on past a break, so that an old one hides no new one. */
function* verifying(ctx: Context, chain: ChainRow, from: Anchor): Generator<void, Verification> {
  // The anchor is read first: entries appended meanwhile only put the database ahead of it.
  const anchor = anchorOf(ctx, chain);
  const whole = from === EMPTY_ANCHOR;
  const problems: Notice[] = [];
  let [sound, end, faulty, more] = [from, from, false, true];
  const linksAfter = linkReader(ctx.db, chain.id);
  for (let page = 1; more && problems.length < (whole ? MOST_BREAKS : 1); page++) {
    if (page % PAUSE_EVERY === 0) yield;
    const rows = linksAfter(end.count);
    more = rows.length === LINKS_AT_ONCE;
    for (const row of rows) {
      const problem = entryProblem(chain, end, row);
      // A run of bad entries is one break.
      if (problem && !faulty) problems.push(problem);
      faulty = problem !== null;
      end = { count: row[0], head: row[1] };
      if (problems.length === 0) sound = end;
    }
  }
  const atEnd = !more && !faulty && anchorProblem(ctx, chain, anchor ?? anchorOf(ctx, chain), end);
  if (atEnd) problems.push(atEnd);
  const ofDoubted = whole && chain.signed && chain.breaks.length > 0 && doubtedProblem(ctx, chain);
  if (ofDoubted) problems.push(ofDoubted);
  for (const problem of problems) addBreak(ctx, chain, problem);
  if (whole || sound !== from) updateChain(ctx.db, chain.id, { ...sound, ...(whole && { checkedAt: ctx.now() }) });
  return { valid: problems.length === 0, entries: sound.count, head: sound.head, problem: problems[0] ?? null };
}

function anchorOf(ctx: Context, { source, projectId, signed }: ChainRow): Anchor | null {
  return source === 'own' ? readAnchor(ctx, projectId) : (signed?.kept ?? EMPTY_ANCHOR);
}

function entryProblem(chain: ChainRow, previous: Anchor, [seq, hash, record, details]: Link): Notice | null {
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
  if (anchor.count === 0) return null;
  const hash = selectEntryHash(ctx.db, chain.id, anchor.count);
  if (hash === anchor.head) return null;
  if (hash !== undefined) return notice('audit-rewritten');
  const found = Math.min(end.count, selectLastEntry(ctx.db, chain.id)?.seq ?? 0);
  return notice('audit-shortened', { found, expected: anchor.count });
}

/** Both are read at one moment, since a sync may be adding to them. The digest tells one change from the next. */
function doubtedProblem(ctx: Context, { id, projectId, source, name }: ChainRow): Notice | null {
  const [{ signed }, rows] = transaction(
    ctx.db,
    () => [openChain(ctx.db, projectId, source, name), selectMarked(ctx.db, id)] as const,
  );
  const digest = withDoubted('', rows);
  return digest === signed?.kept.doubted ? null : notice('chain-copy-changed', { digest });
}
