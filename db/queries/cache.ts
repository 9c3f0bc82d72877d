import { and, eq } from 'drizzle-orm';
import type { Db } from '../open';
import { cache } from '../schema';

export function selectCached(db: Db, key: string, signature: string): string | undefined {
  const valid = and(eq(cache.key, key), eq(cache.signature, signature));
  return db.select({ value: cache.value }).from(cache).where(valid).get()?.value;
}

export function upsertCached(db: Db, row: typeof cache.$inferInsert): void {
  db.insert(cache).values(row).onConflictDoUpdate({ target: cache.key, set: row }).run();
}
