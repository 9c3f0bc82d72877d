import { eq, getTableColumns, sql } from 'drizzle-orm';
import type { Db } from '../open';
import { savedVersions, skills } from '../schema';

export type SavedVersion = typeof savedVersions.$inferSelect;

const insertionOrder = sql`${savedVersions}.rowid`;

export function selectSavedVersions(db: Db, subjectId: string): SavedVersion[] {
  return db.select().from(savedVersions).where(eq(savedVersions.subjectId, subjectId)).orderBy(insertionOrder).all();
}

export function selectSavedSkillVersions(db: Db, projectId: string): SavedVersion[] {
  return db
    .select(getTableColumns(savedVersions))
    .from(savedVersions)
    .innerJoin(skills, eq(skills.id, savedVersions.subjectId))
    .where(eq(skills.projectId, projectId))
    .orderBy(insertionOrder)
    .all();
}

export function insertSavedVersion(db: Db, row: SavedVersion): void {
  db.insert(savedVersions).values(row).onConflictDoNothing().run();
}
