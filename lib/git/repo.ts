import path from 'node:path';
import type { Context } from '../context';
import { readRegularFile, statOf } from '../files/read';
import { remembered } from '../files/remembered';
import { filterNames, type GitConfig, readConfig } from './config';
import { type GitTarget, readGit, runGit, splitNul } from './run';

export interface Repo extends GitTarget {
  /** The git directory that linked work trees share. */
  commonDir: string;
  /** Null before the first commit. */
  head: string | null;
  config: GitConfig;
  filters: string[];
  /** The files that its settings, HEAD and index are read from. */
  sources: string[];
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

export function openRepo(ctx: Context, root: string): Promise<Repo> {
  return remembered(
    `repo ${ctx.home} ${root}`,
    (repo) => repo.sources,
    async (): Promise<Repo> => {
      const [{ config, files }, answer] = await Promise.all([
        readConfig(ctx, root),
        runGit(ctx, { root }, ['rev-parse', '--git-dir', '--git-common-dir', '--verify', '--quiet', 'HEAD'], {
          allow: [1],
        }),
      ]);
      const [own = '', common = '', head] = answer.split('\n');
      const [gitDir, commonDir] = [path.resolve(root, own), path.resolve(root, common)];
      const branch =
        /^ref: ([^\r\n]+)/.exec(readRegularFile(path.join(gitDir, 'HEAD'))?.toString() ?? '')?.[1] ?? 'HEAD';
      const sources = [
        ...files,
        ...['HEAD', 'index', 'config.worktree', 'reftable/tables.list'].map((name) => path.join(gitDir, name)),
        ...[branch, 'packed-refs', 'reftable/tables.list'].map((name) => path.join(commonDir, name)),
      ];
      return { root, commonDir, head: head || null, config, filters: filterNames(config), sources };
    },
  );
}

export function remotesOf(repo: Repo): string[] {
  return [...repo.config.keys()].flatMap((key) => /^remote\.(.+)\.url$/s.exec(key)?.[1] ?? []);
}

/** The files in the index that match. */
export function trackedFiles(ctx: Context, repo: Repo, pathspecs: string[]): Promise<string[]> {
  const list = async (): Promise<string[]> =>
    splitNul(await readGit(ctx, repo, ['ls-files', '-z', '--', ...pathspecs]));
  return remembered(`tracked ${repo.root} ${pathspecs}`, () => repo.sources, list);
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
