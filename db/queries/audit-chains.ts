import { and, eq, inArray } from 'drizzle-orm';
import type { Source } from '@/lib/audit/entry';
import type { Db } from '../open';
import { auditChains, sharing } from '../schema';

export type ChainRow = typeof auditChains.$inferSelect;
export type SharingRow = typeof sharing.$inferSelect;

export function selectChains(db: Db, projectIds: string[]): ChainRow[] {
  return db.select().from(auditChains).where(inArray(auditChains.projectId, projectIds)).orderBy(auditChains.id).all();
}

/** The chain of that name, made if it is new. */
export function openChain(db: Db, projectId: string, source: Source, name = ''): ChainRow {
  const named = and(eq(auditChains.projectId, projectId), eq(auditChains.source, source), eq(auditChains.name, name));
  const found = db.select().from(auditChains).where(named).get();
  if (found) return found;
  db.insert(auditChains).values({ projectId, source, name }).onConflictDoNothing().run();
  return openChain(db, projectId, source, name);
}

export function updateChain(db: Db, id: number, change: Partial<ChainRow>): void {
  db.update(auditChains).set(change).where(eq(auditChains.id, id)).run();
}

export function selectSharing(db: Db, projectId: string): SharingRow | undefined {
  return db.select().from(sharing).where(eq(sharing.projectId, projectId)).get();
}

export function upsertSharing(db: Db, row: typeof sharing.$inferInsert): void {
  db.insert(sharing).values(row).onConflictDoUpdate({ target: sharing.projectId, set: row }).run();
}

export function updateSharing(db: Db, projectId: string, change: Partial<SharingRow>): void {
  db.update(sharing).set(change).where(eq(sharing.projectId, projectId)).run();
}
