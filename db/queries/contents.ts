import { eq } from 'drizzle-orm';
import type { Db } from '../open';
import { contents } from '../schema';

export function selectContent(db: Db, hash: string): Buffer | undefined {
  return db.select({ bytes: contents.bytes }).from(contents).where(eq(contents.hash, hash)).get()?.bytes;
}

export function hasContent(db: Db, hash: string): boolean {
  return db.select({ hash: contents.hash }).from(contents).where(eq(contents.hash, hash)).get() !== undefined;
}

export function insertContent(db: Db, hash: string, bytes: Buffer): void {
  db.insert(contents).values({ hash, bytes }).onConflictDoNothing().run();
}
