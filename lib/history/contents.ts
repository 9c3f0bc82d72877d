import { transaction } from '@/db/open';
import { hasContent, insertContent, selectContent } from '@/db/queries/contents';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { sha256 } from '../files/hash';
import { type FileState, PLAIN_MODE, readFileState } from '../files/state';

// Backstep's own copy of file contents, by SHA-256. Content is saved before anything refers to it.

export function saveBytes(ctx: Context, bytes: Buffer): FileState {
  const hash = sha256(bytes);
  if (!hasContent(ctx.db, hash)) insertContent(ctx.db, hash, bytes);
  return { hash, size: bytes.length, mode: PLAIN_MODE, link: false };
}

export function saveAll(ctx: Context, contents: Iterable<Buffer>): void {
  transaction(ctx.db, () => {
    for (const bytes of contents) saveBytes(ctx, bytes);
  });
}

/** Saves the file at `file`, which was seen to have `hash`. */
export function saveFile(ctx: Context, file: string, hash: string): void {
  if (hasContent(ctx.db, hash)) return;
  const found = readFileState(file);
  if (found?.state.hash !== hash) throw new BackstepError('stale', { path: file });
  insertContent(ctx.db, hash, found.bytes);
}

export function loadBytes(ctx: Context, hash: string): Buffer {
  const bytes = selectContent(ctx.db, hash);
  if (!bytes || sha256(bytes) !== hash) throw new BackstepError('content-damaged', { hash });
  return bytes;
}
