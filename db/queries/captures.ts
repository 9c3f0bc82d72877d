import { and, asc, desc, eq, gt, inArray, max } from 'drizzle-orm';
import type { Db } from '../open';
import { captures } from '../schema';

export type Capture = typeof captures.$inferSelect;

/** Oldest first. */
export function selectCaptures(db: Db, subjectId: string): Capture[] {
  return db.select().from(captures).where(eq(captures.subjectId, subjectId)).orderBy(asc(captures.id)).all();
}

export function selectLatestCapture(db: Db, subjectId: string): Capture | undefined {
  return db.select().from(captures).where(eq(captures.subjectId, subjectId)).orderBy(desc(captures.id)).limit(1).get();
}

/** The last capture of each of a project's skills and files, where that was made after `since`. */
export function selectLatestCaptures(db: Db, projectId: string, since = 0): Capture[] {
  const latest = db
    .select({ id: max(captures.id) })
    .from(captures)

    .where(and(eq(captures.projectId, projectId), gt(captures.time, since)))
    .groupBy(captures.subjectId);
  return db.select().from(captures).where(inArray(captures.id, latest)).all();
}

export function insertCapture(db: Db, row: typeof captures.$inferInsert): void {
  db.insert(captures).values(row).run();
}
