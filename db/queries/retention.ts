import { eq, sql } from 'drizzle-orm';
import type { Db } from '../open';
import { captures, contents, drafts, operations, savedVersions, workTrees } from '../schema';
import type { Capture } from './captures';

/** Oldest first. */
export function selectAllCaptures(db: Db): Capture[] {
  return db.select().from(captures).orderBy(captures.id).all();
}

/** No less than what captures and work trees take up, and far quicker to learn. */
export function selectSizeBound(db: Db): number {
  const pages = sql<number>`(select page_count * page_size from pragma_page_count, pragma_page_size)`;
  return (
    db
      .select({ size: sql<number>`${pages} + coalesce(sum(${workTrees.bytes}), 0)` })
      .from(workTrees)
      .get()?.size ?? 0
  );
}

/** Every content hash, digest, commit and edit that a plan, a saved version or a draft names. */
export function selectReferences(db: Db): Set<string> {
  const found = new Set<string>();
  for (const column of [operations.plan, savedVersions.tree, drafts.draft]) {
    const { sql: query } = db.select({ column }).from(column.table).toSQL();
    for (const row of db.connection.prepare(query).iterate())
      for (const [name] of String(row[column.name]).matchAll(/\b[0-9a-f]{64}\b|\b(edit|work):[0-9a-f]{7}\b/g))
        found.add(name);
  }
  return found;
}

export function deleteCapture(db: Db, id: number): void {
  db.delete(captures).where(eq(captures.id, id)).run();
}

export function deleteContent(db: Db, hash: string): void {
  db.delete(contents).where(eq(contents.hash, hash)).run();
}
