import { and, asc, desc, eq, gt, lt, sql } from 'drizzle-orm';
import type { Db } from '../open';
import { auditEntries } from '../schema';

const columns = {
  seq: auditEntries.seq,
  record: auditEntries.record,
  hash: auditEntries.hash,
  details: auditEntries.details,
};

export interface EntryRow {
  seq: number;
  record: string;
  hash: string;
  details: string;
}

export interface EntryQuery {
  before?: number | undefined;
  search?: string | undefined;
  limit: number;
}

export function insertEntry(db: Db, projectId: string, row: EntryRow): void {
  db.insert(auditEntries)
    .values({ projectId, ...row })
    .run();
}

export function selectEntryHash(db: Db, projectId: string, seq: number): string | undefined {
  const at = and(eq(auditEntries.projectId, projectId), eq(auditEntries.seq, seq));
  return db.select({ hash: auditEntries.hash }).from(auditEntries).where(at).get()?.hash;
}

export function selectNewestEntries(db: Db, projectId: string, { before, search, limit }: EntryQuery): EntryRow[] {
  const matches = and(
    eq(auditEntries.projectId, projectId),
    before === undefined ? undefined : lt(auditEntries.seq, before),
    // The searched column is JSON text, so the needle is escaped the same way.
    search ? sql`instr(lower(${auditEntries.searchText}), lower(${JSON.stringify(search).slice(1, -1)}))` : undefined,
  );
  return db.select(columns).from(auditEntries).where(matches).orderBy(desc(auditEntries.seq)).limit(limit).all();
}

export function selectEntriesAfter(db: Db, projectId: string, seq: number, limit: number): EntryRow[] {
  const after = and(eq(auditEntries.projectId, projectId), gt(auditEntries.seq, seq));
  return db.select(columns).from(auditEntries).where(after).orderBy(asc(auditEntries.seq)).limit(limit).all();
}
