import { randomBytes } from 'node:crypto';
import { transaction } from '@/db/open';
import { insertEntry, selectEntryHash, selectNewestEntries } from '@/db/queries/audit';
import { sha256 } from '../files/hash';
import type { Locked } from '../operations/lock';
import { type Anchor, EMPTY_ANCHOR, readAnchor, writeAnchor } from './anchor';
import { type AuditEvent, type AuditRecord, type Details, entryHash } from './entry';

/** Adds an entry to a project's chain. `alongside` runs in the same transaction. */
export function appendEntry(
  ctx: Locked,
  projectId: string,
  event: AuditEvent,
  details: Details,
  alongside?: () => void,
): void {
  const anchor = transaction(ctx.db, (): Anchor => {
    const previous = chainEnd(ctx, projectId);
    const seq = previous.count + 1;
    const salted = JSON.stringify({ salt: randomBytes(16).toString('hex'), ...details });
    const record = JSON.stringify({ v: 1, seq, ...event, details: sha256(salted) } satisfies AuditRecord);
    const hash = entryHash(previous.head, record);
    insertEntry(ctx.db, projectId, { seq, record, hash, details: salted });
    alongside?.();
    return { count: seq, head: hash };
  });
  try {
    writeAnchor(ctx, projectId, anchor);
  } catch {
    // The entry is committed, so what it records must not be reported as failed. The next entry moves the anchor.
  }
}

/**
 * What the next entry continues from. Where the database contradicts the anchor, it continues from the anchor,
 * so that the break stays in the chain and new entries cannot paper over it.
 */
function chainEnd(ctx: Locked, projectId: string): Anchor {
  const [last] = selectNewestEntries(ctx.db, projectId, { limit: 1 });
  const stored = last ? { count: last.seq, head: last.hash } : EMPTY_ANCHOR;
  const anchor = readAnchor(ctx, projectId);
  if (!anchor) {
    if (last) return { count: stored.count, head: 'unanchored' };
    writeAnchor(ctx, projectId, EMPTY_ANCHOR);
    return stored;
  }
  // The anchor is written after the entry, so a crash can leave it behind the database.
  const agrees = anchor.count === 0 || selectEntryHash(ctx.db, projectId, anchor.count) === anchor.head;
  return agrees ? stored : { count: Math.max(anchor.count, stored.count), head: anchor.head };
}
