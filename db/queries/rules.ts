import { randomUUID } from 'node:crypto';
import { and, desc, eq, gt, gte, isNull, lt, ne, or, sql } from 'drizzle-orm';
import type { Attempt } from '@/lib/operations/plan';
import type { Batch, Graph } from '@/lib/rule-stores/graph';
import type { StoreRef } from '@/lib/rule-stores/store';
import type { Db } from '../open';
import { operations, ruleLinks, ruleMemories, ruleRevisions } from '../schema';

const ROWS_PER_INSERT = 500;

/** New with every write to a project's built-in rules, so a reader can keep what it has parsed. */
export function selectRuleRevision(db: Db, projectId: string): string {
  return db.select().from(ruleRevisions).where(eq(ruleRevisions.projectId, projectId)).get()?.revision ?? '';
}

/** Each table comes as one JSON text, which is several times faster than its rows. */
export function selectRuleGraph(db: Db, projectId: string): Graph {
  const memories = db
    .select({ json: sql<string>`json_group_array(json(${ruleMemories.memory}))` })
    .from(ruleMemories)
    .where(eq(ruleMemories.projectId, projectId));
  const links = db
    .select({ json: sql<string>`json_group_array(json_object('from', ${ruleLinks.from}, 'to', ${ruleLinks.to}))` })
    .from(ruleLinks)
    .where(eq(ruleLinks.projectId, projectId));
  return { memories: JSON.parse(memories.get()?.json ?? '[]'), links: JSON.parse(links.get()?.json ?? '[]') };
}

export function writeRuleBatch(db: Db, projectId: string, { add, edit, links, withdraw }: Batch): void {
  const memories = [...add, ...edit].map((memory) => ({ projectId, id: memory.id, memory }));
  for (let at = 0; at < memories.length; at += ROWS_PER_INSERT)
    db.insert(ruleMemories)
      .values(memories.slice(at, at + ROWS_PER_INSERT))
      .onConflictDoUpdate({ target: [ruleMemories.projectId, ruleMemories.id], set: { memory: sql`excluded.memory` } })
      .run();
  for (let at = 0; at < links.length; at += ROWS_PER_INSERT)
    db.insert(ruleLinks)
      .values(links.slice(at, at + ROWS_PER_INSERT).map((link) => ({ projectId, ...link })))
      .onConflictDoNothing()
      .run();
  if (withdraw.length > 0) {
    const ids = sql`(select value from json_each(${JSON.stringify(withdraw)}))`;
    const touched = or(sql`${ruleLinks.from} in ${ids}`, sql`${ruleLinks.to} in ${ids}`);
    db.delete(ruleLinks)
      .where(and(eq(ruleLinks.projectId, projectId), touched))
      .run();
    db.delete(ruleMemories)
      .where(and(eq(ruleMemories.projectId, projectId), sql`${ruleMemories.id} in ${ids}`))
      .run();
  }
  const revision = randomUUID();
  db.insert(ruleRevisions)
    .values({ projectId, revision })
    .onConflictDoUpdate({ target: ruleRevisions.projectId, set: { revision } })
    .run();
}

const doneToRules = and(
  eq(operations.status, 'done'),
  gte(operations.subjectId, 'rule:'),
  lt(operations.subjectId, 'rule;'),
);

/** The store that a project's latest change to rules left it with. Being read from the journal, it is remembered exactly when that is done. */
export function selectBoundStore(db: Db, projectId: string): StoreRef | undefined {
  const row = db
    .select({ store: sql<string | null>`json_extract(${operations.plan}, '$.details.bound.after')` })
    .from(operations)
    .where(and(doneToRules, eq(operations.projectId, projectId)))
    .orderBy(desc(operations.position))
    .limit(1)
    .get();
  return row?.store ? JSON.parse(row.store) : undefined;
}

/** Whether a later change to the project's rules still stands. */
export function hasLaterRuleChange(db: Db, projectId: string, id: string): boolean {
  const position = db.select({ position: operations.position }).from(operations).where(eq(operations.id, id));
  const stands = and(isNull(operations.undoneBy), ne(sql`json_extract(${operations.plan}, '$.action')`, 'undo'));
  const later = and(doneToRules, eq(operations.projectId, projectId), gt(operations.position, position), stands);
  return db.select({ id: operations.id }).from(operations).where(later).get() !== undefined;
}

/** Who changed rules and why, by operation. Projects can share a store, so it covers them all. */
export function selectRuleAttempts(db: Db): Map<string, Attempt | null> {
  const rows = db.select({ id: operations.id, attempt: operations.attempt }).from(operations).where(doneToRules).all();
  return new Map(rows.map(({ id, attempt }) => [id, attempt]));
}
