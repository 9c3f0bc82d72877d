import { eq } from 'drizzle-orm';
import type { Db } from '../open';
import { projects, trustedPaths } from '../schema';

export type ProjectRow = typeof projects.$inferSelect;

export function selectProjects(db: Db): ProjectRow[] {
  return db.select().from(projects).all();
}

export function upsertProject(db: Db, row: ProjectRow): void {
  db.insert(projects).values(row).onConflictDoUpdate({ target: projects.id, set: row }).run();
}

export function selectTrustedPaths(db: Db, projectId: string): string[] {
  const rows = db.select().from(trustedPaths).where(eq(trustedPaths.projectId, projectId)).all();
  return rows.map((row) => row.path);
}

export function insertTrustedPath(db: Db, projectId: string, path: string): void {
  db.insert(trustedPaths).values({ projectId, path }).onConflictDoNothing().run();
}
