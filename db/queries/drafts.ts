import { and, eq } from 'drizzle-orm';
import type { Draft } from '@/lib/skills/review/drafts';
import type { Db } from '../open';
import { drafts } from '../schema';

export function insertDraft(db: Db, row: typeof drafts.$inferInsert): void {
  db.insert(drafts).values(row).onConflictDoNothing().run();
}

export function selectDraft(db: Db, projectId: string, id: string): Draft | undefined {
  return db
    .select()
    .from(drafts)
    .where(and(eq(drafts.id, id), eq(drafts.projectId, projectId)))
    .get()?.draft;
}
