import { and, count, eq, max, sql } from 'drizzle-orm';
import type { Db } from '../open';
import { captures, operations, workTrees } from '../schema';

/** Changes whenever anything is captured in the project, or an operation on it is done or interrupted, in any process. */
export function selectPulse(db: Db, projectId: string): string {
  const ended = (status: 'done' | 'interrupted') =>
    and(eq(operations.status, status), eq(operations.projectId, projectId));
  const figures = [
    db
      .select({ value: max(captures.id) })
      .from(captures)
      .where(eq(captures.projectId, projectId)),
    db
      .select({ value: max(workTrees.id) })
      .from(workTrees)
      .where(eq(workTrees.projectId, projectId)),
    db
      .select({ value: max(operations.position) })
      .from(operations)
      .where(ended('done')),
    db.select({ value: count() }).from(operations).where(ended('interrupted')),
  ];
  return figures.map((query) => query.get()?.value ?? 0).join('-');
}

/** Changes with every write to the database, by this connection or another. */
export function selectWriteCount(db: Db): string {
  return db.values(sql`select total_changes(), data_version from pragma_data_version`).join();
}
