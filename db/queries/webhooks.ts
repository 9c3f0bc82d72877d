import { count, eq, lte, min } from 'drizzle-orm';
import type { Db } from '../open';
import { outbox, webhooks } from '../schema';

export type WebhookRow = typeof webhooks.$inferSelect;
export type OutboxRow = typeof outbox.$inferSelect;

export function selectWebhook(db: Db, projectId: string): WebhookRow | undefined {
  return db.select().from(webhooks).where(eq(webhooks.projectId, projectId)).get();
}

export function upsertWebhook(db: Db, row: WebhookRow): void {
  db.insert(webhooks).values(row).onConflictDoUpdate({ target: webhooks.projectId, set: row }).run();
}

export function updateWebhook(db: Db, projectId: string, change: Partial<WebhookRow>): void {
  db.update(webhooks).set(change).where(eq(webhooks.projectId, projectId)).run();
}

export function deleteWebhook(db: Db, projectId: string): void {
  db.delete(webhooks).where(eq(webhooks.projectId, projectId)).run();
}

export function insertMessage(db: Db, row: OutboxRow): void {
  db.insert(outbox).values(row).run();
}

export function selectDueMessage(db: Db, now: number): OutboxRow | undefined {
  return db.select().from(outbox).where(lte(outbox.dueAt, now)).orderBy(outbox.dueAt).limit(1).get();
}

export function selectNextDue(db: Db): number | null {
  const query = db.select({ time: min(outbox.dueAt) }).from(outbox);
  return query.get()?.time ?? null;
}

export function countMessages(db: Db, projectId: string): number {
  return db.select({ count: count() }).from(outbox).where(eq(outbox.projectId, projectId)).get()?.count ?? 0;
}

export function updateMessage(db: Db, id: string, change: Partial<OutboxRow>): void {
  db.update(outbox).set(change).where(eq(outbox.id, id)).run();
}

export function deleteMessage(db: Db, id: string): void {
  db.delete(outbox).where(eq(outbox.id, id)).run();
}
