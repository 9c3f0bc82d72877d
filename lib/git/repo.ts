import path from 'node:path';
import type { Context } from '../context';
import { statOf } from '../files/read';
import { filterNames, type GitConfig, readConfig } from './config';
import { type GitTarget, readGit, runGit, splitNul } from './run';

export interface Repo extends GitTarget {
  /** The git directory that linked work trees share. */
  commonDir: string;
  /** Null before the first commit. */
  head: string | null;
  config: GitConfig;
  filters: string[];
}

/** The nearest folder at or above `folder` that holds a `.git`. Pass the same `known` when asking about many. */
export function findRepoRoot(folder: string, known = new Map<string, string | null>()): string | null {
  let root = known.get(folder);
  if (root === undefined) {
    const parent = path.dirname(folder);
    if (statOf(path.join(folder, '.git'))) root = folder;
    else root = parent === folder ? null : findRepoRoot(parent, known);
    known.set(folder, root);
  }
  return root;
}

export async function openRepo(ctx: Context, root: string): Promise<Repo> {
  const [config, answer] = await Promise.all([
    readConfig(ctx, root),
    runGit(ctx, { root }, ['rev-parse', '--git-common-dir', '--verify', '--quiet', 'HEAD'], { allow: [1] }),
  ]);
  const [commonDir = '.git', head] = answer.split('\n');
  return { root, commonDir: path.resolve(root, commonDir), head: head || null, config, filters: filterNames(config) };
}

/** The files in the index that match. */
export async function trackedFiles(ctx: Context, repo: GitTarget, pathspecs: string[]): Promise<string[]> {
  return splitNul(await readGit(ctx, repo, ['ls-files', '-z', '--', ...pathspecs]));
}

/** Files that differ from HEAD or are untracked and not ignored. */
export async function changedFiles(ctx: Context, repo: Repo, pathspecs: string[]): Promise<string[]> {
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=all'];
  return splitNul(await readGit(ctx, repo, [...status, '--', ...pathspecs])).map((line) => line.slice(3));
}

export async function firstCommit(ctx: Context, root: string): Promise<string | null> {
  const args = ['rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'];
  return (await readGit(ctx, { root }, args, { allow: [128] })).trim() || null;
}
