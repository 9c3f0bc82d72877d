import { randomBytes } from 'node:crypto';
import { transaction } from '@/db/open';
import { deleteRepeats, insertEntries, type NewEntryRow, selectEntryHash, selectLastEntry } from '@/db/queries/audit';
import { type ChainRow, openChain, selectSharing } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { sha256 } from '../files/hash';
import type { Locked } from '../operations/lock';
import { type Anchor, EMPTY_ANCHOR, readAnchor, writeAnchor } from './anchor';
import { type AuditEvent, type AuditRecord, type Details, entryHash } from './entry';

/** Adds an entry to a project's chain. `alongside` runs in the same transaction. */
export function appendEntry(
  ctx: Locked,
  projectId: string,
  event: AuditEvent,
  details: Partial<Details>,
  alongside?: () => void,
): void {
  const anchor = transaction(ctx.db, (): Anchor => {
    const chain = openChain(ctx.db, projectId, 'own');
    const previous = chainEnd(ctx, chain);
    if (previous.count === 0) writeAnchor(ctx, projectId, EMPTY_ANCHOR);
    const row = sealEntry(previous, event, details);
    insertEntries(ctx.db, chain.id, [row]);
    if (!event.about) deleteRepeats(ctx.db, projectId, [event.operation]);
    alongside?.();
    return { count: row.seq, head: row.hash };
  });
  try {
    writeAnchor(ctx, projectId, anchor);
  } catch {
    // The entry is committed, so what it records must not be reported as failed. The next entry moves the anchor.
  }
  if (selectSharing(ctx.db, projectId)?.publishing) ctx.onAnnounced?.();
}

/** The row that follows `previous`. */
export function sealEntry(previous: Anchor, event: AuditEvent, details: Partial<Details>): NewEntryRow {
  const seq = previous.count + 1;
  const salted = JSON.stringify({ salt: randomBytes(16).toString('hex'), ...details });
  const record = JSON.stringify({ v: 1, seq, ...event, details: sha256(salted) } satisfies AuditRecord);
  return { seq, record, hash: entryHash(previous.head, record), details: salted, mark: null };
}

/**
 * What the next entry continues from, and what a signed head states. Where the database contradicts the anchor, it is
 * the anchor, so that the break stays in the chain and neither new entries nor a signature can paper over it.
 */
export function chainEnd(ctx: Context, { id, projectId }: ChainRow): Anchor {
  const last = selectLastEntry(ctx.db, id);
  const stored = last ? { count: last.seq, head: last.hash } : EMPTY_ANCHOR;
  const anchor = readAnchor(ctx, projectId);
  if (!anchor) return last ? { count: stored.count, head: 'unanchored' } : stored;
  // The anchor is written after the entry, so a crash can leave it behind the database.
  const agrees = anchor.count === 0 || selectEntryHash(ctx.db, id, anchor.count) === anchor.head;
  return agrees ? stored : { count: Math.max(anchor.count, stored.count), head: anchor.head };
}
