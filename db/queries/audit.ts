import { and, asc, between, desc, eq, gt, inArray, isNotNull, isNull, sql } from 'drizzle-orm';
import { type Mark, NOTE, REVIEW } from '@/lib/audit/entry';
import type { Db } from '../open';
import { auditChains, auditEntries } from '../schema';

// Derived columns are filtered by and never selected: with escapes, a record can spell text that is not valid Unicode,
// which would come back garbled.

const { id, chainId, seq, record, hash, details, mark, operation, undoes } = auditEntries;
const columns = { id, chainId, seq, record, hash, details, mark };

export interface NewEntryRow {
  seq: number;
  record: string;
  hash: string;
  details: string | null;
  mark: Mark | null;
}

export interface EntryRow extends NewEntryRow {
  id: number;
  chainId: number;
}

const ROWS_PER_INSERT = 500;

export function insertEntries(db: Db, chain: number, rows: NewEntryRow[]): void {
  for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
    const values = rows.slice(at, at + ROWS_PER_INSERT).map((row) => ({ chainId: chain, ...row }));
    db.insert(auditEntries).values(values).run();
  }
}

/** One parameter, however many values there are. */
const list = (values: (string | number)[]) => sql`(select value from json_each(${JSON.stringify(values)}))`;

export function selectEntries(db: Db, ids: number[]): EntryRow[] {
  return db
    .select(columns)
    .from(auditEntries)
    .where(inArray(id, list(ids)))
    .all();
}

export function deleteEntries(db: Db, ids: number[]): void {
  db.delete(auditEntries)
    .where(inArray(id, list(ids)))
    .run();
}

export function markEntries(db: Db, ids: number[], value: Mark | null): void {
  db.update(auditEntries)
    .set({ mark: value })
    .where(inArray(id, list(ids)))
    .run();
}

/** Backstep also writes to other tools' logs. Once its own entry is here, what was read from there is a repeat. */
export function deleteRepeats(db: Db, projectId: string, operations: string[]): void {
  const others = and(eq(auditChains.projectId, projectId), inArray(auditChains.source, ['skillcompass', 'autopilot']));
  const chains = db.select({ id: auditChains.id }).from(auditChains).where(others);
  db.delete(auditEntries)
    .where(and(inArray(operation, list(operations)), inArray(sql`+${chainId}`, chains)))
    .run();
}

/** Every attempt at these operations, and every note about them, in any chain. */
export function selectOfOperations(db: Db, operations: string[]): EntryRow[] {
  return db
    .select(columns)
    .from(auditEntries)
    .where(inArray(operation, list(operations)))
    .orderBy(id)
    .all();
}

export function selectRemarks(db: Db, operations: string[]): EntryRow[] {
  const about = and(inArray(operation, list(operations)), inArray(auditEntries.action, [NOTE, REVIEW]));
  return db.select(columns).from(auditEntries).where(about).orderBy(auditEntries.time, id).all();
}

export function selectUndoing(db: Db, operations: string[]): EntryRow[] {
  const undoing = and(isNotNull(undoes), inArray(undoes, list(operations)), eq(auditEntries.outcome, 'done'));
  return db.select(columns).from(auditEntries).where(undoing).all();
}

export function selectLastEntry(db: Db, chain: number): Pick<EntryRow, 'seq' | 'hash'> | undefined {
  return db.select({ seq, hash }).from(auditEntries).where(eq(chainId, chain)).orderBy(desc(seq)).limit(1).get();
}

export function selectEntryHash(db: Db, chain: number, at: number): string | undefined {
  return db
    .select({ hash })
    .from(auditEntries)
    .where(and(eq(chainId, chain), eq(seq, at), isNull(mark)))
    .get()?.hash;
}

export function selectEntriesAfter(db: Db, chain: number, after: number, limit: number): EntryRow[] {
  const later = and(eq(chainId, chain), gt(seq, after));
  const query = db
    .select({ id, seq, record, hash, details, mark })
    .from(auditEntries)
    .where(later)
    .orderBy(asc(seq))
    .limit(limit);
  // Whole chains pass through here, and drizzle's mapping of a row costs as much as hashing it.
  const rows = query.values() as [number, number, string, string, string | null, Mark | null][];
  return rows.map(([id, seq, record, hash, details, mark]) => ({
    id,
    chainId: chain,
    seq,
    record,
    hash,
    details,
    mark,
  }));
}

export function selectEntriesBetween(db: Db, chain: number, first: number, last: number): EntryRow[] {
  return db
    .select(columns)
    .from(auditEntries)
    .where(and(eq(chainId, chain), between(seq, first, last)))
    .all();
}

export function selectMarked(db: Db, chain: number): EntryRow[] {
  return db
    .select(columns)
    .from(auditEntries)
    .where(and(eq(chainId, chain), isNotNull(mark)))
    .orderBy(id)
    .all();
}

/** An array, which the driver makes a quarter faster than an object. */
export type Link = [seq: number, hash: string, record: string, details: string | null];

export const LINKS_AT_ONCE = 400;

/** Returns a reader of the next unmarked entries, to verify. */
export function linkReader({ connection }: Db, chain: number): (after: number) => Link[] {
  const page = connection.prepare(
    `select seq, hash, cast(record as text), details from audit_entries
    where chain_id = ? and seq > ? and mark is null order by seq limit ${LINKS_AT_ONCE}`,
    { returnArrays: true },
  );
  return (after) => page.all(chain, after) as unknown as Link[];
}
