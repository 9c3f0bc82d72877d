import path from 'node:path';
import type { Context } from '../context';
import { statOf } from '../files/read';
import type { Repo } from '../git/repo';
import { editTree, writeBlob } from '../git/trees';
import { LIMITS } from '../limits';

/**
 * A tree to show, never to commit: `base` with these paths as they are on disk. A file too large to keep a copy of
 * gets a binary stand-in, so that it is listed without being read.
 */
export async function workTree(ctx: Context, repo: Repo, base: string, paths: string[]): Promise<string> {
  const huge = paths.filter((file) => (statOf(path.join(repo.root, file))?.size ?? 0) > LIMITS.folderBytes);
  const standIns = await Promise.all(huge.map((file) => writeBlob(ctx, repo, file, '100644', Buffer.from('\0'))));
  return editTree(
    ctx,
    repo,
    base,
    standIns,
    paths.filter((file) => !huge.includes(file)),
  );
}
