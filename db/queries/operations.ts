import { and, asc, desc, eq, gte, inArray, isNull, lt, max, ne, sql } from 'drizzle-orm';
import type { RepositoryDetails } from '@/lib/checkpoints/details';
import type { Attempt, Plan } from '@/lib/operations/plan';
import type { Db } from '../open';
import { operations } from '../schema';

export type OperationRow = typeof operations.$inferSelect;

export function insertOperation(db: Db, row: typeof operations.$inferInsert): void {
  db.insert(operations).values(row).run();
}

export function selectOperation(db: Db, id: string): OperationRow | undefined {
  return db.select().from(operations).where(eq(operations.id, id)).get();
}

export function selectConfirmedByPrefix(db: Db, prefix: string): OperationRow[] {
  const matches = and(gte(operations.id, prefix), lt(operations.id, `${prefix}~`), ne(operations.status, 'planned'));
  return db.select().from(operations).where(matches).limit(2).all();
}

export function selectUnfinished(db: Db): OperationRow[] {
  return db
    .select()
    .from(operations)
    .where(inArray(operations.status, ['running', 'interrupted']))
    .all();
}

export function selectDoneForSubject(db: Db, subjectId: string): OperationRow[] {
  const done = and(eq(operations.subjectId, subjectId), eq(operations.status, 'done'));
  return db.select().from(operations).where(done).orderBy(asc(operations.position)).all();
}

export type OperationSummary = Pick<OperationRow, 'id' | 'attempt' | 'undoneBy'> &
  Pick<Plan, 'action' | 'from' | 'to' | 'undoes' | 'stranded'> & { details?: RepositoryDetails };

/** A subject's operations that ended this way, oldest first, without their steps, which can name thousands of files. */
export function selectSummaries(db: Db, subjectId: string, status: 'done' | 'reversed' = 'done'): OperationSummary[] {
  const { id, attempt, undoneBy, plan } = operations;
  const summary = sql<string>`json_extract(${plan}, '$.action', '$.from', '$.to', '$.details', '$.undoes', '$.stranded')`;
  return db
    .select({ id, attempt, undoneBy, summary })
    .from(operations)
    .where(and(eq(operations.subjectId, subjectId), eq(operations.status, status)))
    .orderBy(asc(operations.position))
    .all()
    .map(({ summary: json, ...row }) => {
      const [action, from, to, details, undoes, stranded] = JSON.parse(json);
      return { ...row, action, from, to, details, undoes: undoes ?? undefined, stranded: stranded ?? undefined };
    });
}

/** The latest operation that can be undone and is not undone: among the undos, or among the rest. */
export function selectLatestUndoable(db: Db, projectIds: string[], { undos = false } = {}): OperationRow | undefined {
  const candidate = and(
    eq(operations.status, 'done'),
    inArray(operations.projectId, projectIds),
    isNull(operations.undoneBy),
    sql`json_extract(${operations.plan}, '$.undoable')`,
    (undos ? eq : ne)(sql`json_extract(${operations.plan}, '$.action')`, 'undo'),
  );
  return db.select().from(operations).where(candidate).orderBy(desc(operations.position)).limit(1).get();
}

/** Those of `ids` that are done and can still be undone. */
export function selectUndoableIds(db: Db, ids: string[]): Set<string> {
  const undoable = and(
    inArray(operations.id, ids),
    eq(operations.status, 'done'),
    isNull(operations.undoneBy),
    sql`json_extract(${operations.plan}, '$.undoable')`,
  );
  const rows = db.select({ id: operations.id }).from(operations).where(undoable).all();
  return new Set(rows.map((row) => row.id));
}

export function startOperation(db: Db, plan: Plan, attempt: Attempt): void {
  const position = sql`(select coalesce(max(${operations.position}), 0) + 1 from ${operations})`;
  db.update(operations).set({ status: 'running', attempt, position, plan }).where(eq(operations.id, plan.id)).run();
}

export function updateOperation(
  db: Db,
  id: string,
  change: Partial<Pick<OperationRow, 'status' | 'undoneBy' | 'plan'>>,
): void {
  db.update(operations).set(change).where(eq(operations.id, id)).run();
}

export function deletePlansBefore(db: Db, time: number): void {
  db.delete(operations)
    .where(and(eq(operations.status, 'planned'), lt(operations.plannedAt, time)))
    .run();
}

/** A project's operations that were done at or after a time, oldest first. */
export function selectDoneSince(db: Db, projectId: string, time: number): OperationRow[] {
  const since = and(
    eq(operations.status, 'done'),
    eq(operations.projectId, projectId),
    sql`json_extract(${operations.attempt}, '$.time') >= ${time}`,
  );
  return db.select().from(operations).where(since).orderBy(asc(operations.position)).all();
}

/** By subject. */
export function selectLatestPositions(db: Db, projectId: string): Map<string, number | null> {
  const rows = db
    .select({ subjectId: operations.subjectId, position: max(operations.position) })
    .from(operations)
    .where(and(eq(operations.projectId, projectId), eq(operations.status, 'done')))
    .groupBy(operations.subjectId)
    .all();
  return new Map(rows.map(({ subjectId, position }) => [subjectId, position]));
}
