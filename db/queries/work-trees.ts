import { and, desc, eq } from 'drizzle-orm';
import type { Db } from '../open';
import { workTrees } from '../schema';

export type WorkTreeRow = typeof workTrees.$inferSelect;

/** Newest first. */
export function selectWorkTrees(db: Db, projectId: string, limit = -1): WorkTreeRow[] {
  return db
    .select()
    .from(workTrees)
    .where(eq(workTrees.projectId, projectId))
    .orderBy(desc(workTrees.id))
    .limit(limit)
    .all();
}

export function selectWorkTree(db: Db, projectId: string, id: number): WorkTreeRow | undefined {
  return db
    .select()
    .from(workTrees)
    .where(and(eq(workTrees.projectId, projectId), eq(workTrees.id, id)))
    .get();
}

export function insertWorkTree(db: Db, row: typeof workTrees.$inferInsert): void {
  db.insert(workTrees).values(row).run();
}

export function deleteWorkTree(db: Db, id: number): void {
  db.delete(workTrees).where(eq(workTrees.id, id)).run();
}
