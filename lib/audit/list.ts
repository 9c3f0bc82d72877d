import { type EntryQuery, type EntryRow, selectNewestEntries } from '@/db/queries/audit';
import { selectUndoableIds } from '@/db/queries/operations';
import type { Context } from '../context';
import type { Notice } from '../errors';
import { settle } from '../operations/recover';
import type { AuditEvent, AuditRecord, Details } from './entry';

export interface Entry extends AuditEvent {
  seq: number;
  hash: string;
  cause: Notice | null;
  undoable: boolean;
}

export interface EntryPage {
  /** Newest first. */
  entries: Entry[];
  /** The `before` of the next, older page. */
  next: number | null;
}

export function listEntries(ctx: Context, projectId: string, query: EntryQuery): EntryPage {
  settle(ctx);
  const found = selectNewestEntries(ctx.db, projectId, { ...query, limit: query.limit + 1 });
  const rows = found.slice(0, query.limit);
  const entries = rows.flatMap(readEntry);
  const undoable = selectUndoableIds(
    ctx.db,
    entries.map((entry) => entry.operation),
  );
  return {
    entries: entries.map((entry) => ({
      ...entry,
      undoable: entry.outcome === 'done' && undoable.has(entry.operation),
    })),
    next: found.length > rows.length ? (rows.at(-1)?.seq ?? null) : null,
  };
}

/** An entry mangled past reading is left out here; verifying the chain names it. */
function readEntry(row: EntryRow): Omit<Entry, 'undoable'>[] {
  try {
    const { v: _, details: __, ...event } = JSON.parse(row.record) as AuditRecord;
    const { cause } = JSON.parse(row.details) as Details;
    return event.subject.name && event.actor.name ? [{ ...event, seq: row.seq, hash: row.hash, cause }] : [];
  } catch {
    return [];
  }
}
