import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Context } from '../context';
import { listFolder, statOf } from '../files/read';
import { gitDirsOf } from './refs';
import type { GitTarget } from './run';

// Working out a merge or a tree makes git write objects. While Backstep only looks, they go to a store of its own
// that borrows the repository's, and confirming a plan copies that plan's objects across.

export function scratchFolder(ctx: Context, name = ''): string {
  return path.join(ctx.dataDir, 'git-objects', name);
}

/** A plan's second store, for copies of the work tree that are only shown and must never reach the repository. */
export function shownStore(planId: string): string {
  return `${planId}-shown`;
}

export async function openScratch<T extends GitTarget>(ctx: Context, git: T, name: string): Promise<T> {
  await mkdir(scratchFolder(ctx, name), { recursive: true });
  return seeingScratch(ctx, git, name);
}

/** Whatever `git` sees, together with that store if it is still there. */
export function seeingScratch<T extends GitTarget>(ctx: Context, git: T, name: string): T {
  const folder = scratchFolder(ctx, name);
  if (!statOf(folder)) return git;
  const below = git.env?.GIT_OBJECT_DIRECTORY ?? path.join(gitDirsOf(git.root).common, 'objects');
  const borrowed = [JSON.stringify(below), git.env?.GIT_ALTERNATE_OBJECT_DIRECTORIES]
    .filter(Boolean)
    .join(path.delimiter);
  return { ...git, env: { ...git.env, GIT_OBJECT_DIRECTORY: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed } };
}

export async function removeScratchesOlderThan(ctx: Context, ageMs: number): Promise<void> {
  for (const { name } of listFolder(scratchFolder(ctx))) {
    const folder = scratchFolder(ctx, name);
    if (Date.now() - (statOf(folder)?.mtimeMs ?? 0) > ageMs) await rm(folder, { recursive: true, force: true });
  }
}

export async function inTemporaryFolder<T>(ctx: Context, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(ctx.dataDir, 'git-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function usingIndex(git: GitTarget, file: string): GitTarget {
  // A split index would put its shared half into the repository.
  return {
    ...git,
    env: { ...git.env, GIT_INDEX_FILE: file },
    settings: [...(git.settings ?? []), ['core.splitIndex', 'false']],
  };
}

/** Runs `work` with an empty index that is thrown away. */
export function withTemporaryIndex<T>(ctx: Context, git: GitTarget, work: (git: GitTarget) => Promise<T>): Promise<T> {
  return inTemporaryFolder(ctx, (folder) => work(usingIndex(git, path.join(folder, 'index'))));
}
