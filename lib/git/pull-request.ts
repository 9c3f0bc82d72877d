import path from 'node:path';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { statOf } from '../files/read';
import { findCommit } from './log';
import { findRenames } from './partial';
import { changedFiles, type Repo } from './repo';
import { readGit, splitNul } from './run';

export interface BranchChanges {
  /** The commit where the branch left its base. */
  fork: string;
  /** Every path that differs between the fork and the work tree. */
  paths: string[];
  deleted: string[];
  /** By new path. */
  renamedFrom: Map<string, string>;
}

/** What a pull request from here into `base` would change, uncommitted work included. */
export async function changesSince(ctx: Context, repo: Repo, base: string): Promise<BranchChanges> {
  const commit = await findCommit(ctx, repo, base);
  const fork =
    commit && repo.head && (await readGit(ctx, repo, ['merge-base', commit.id, repo.head], { allow: [1] })).trim();
  if (!fork) {
    const shallow = statOf(path.join(repo.commonDir, 'shallow'));
    throw new BackstepError(shallow ? 'base-shallow' : commit ? 'base-unrelated' : 'base-not-found', { base });
  }
  const plain = ['--no-ext-diff', '--no-textconv', '--no-relative', '--ignore-submodules=all'];
  const [output, uncommitted] = await Promise.all([
    readGit(ctx, repo, ['diff-index', ...plain, '--name-status', '-z', findRenames(repo), '-l0', fork, '--']),
    changedFiles(ctx, repo, []),
  ]);
  const changes: BranchChanges = { fork, paths: uncommitted, deleted: [], renamedFrom: new Map() };
  const fields = splitNul(output).values();
  for (const status of fields) {
    const file = fields.next().value ?? '';
    const renamed = status.startsWith('R') ? (fields.next().value ?? '') : null;
    changes.paths.push(renamed ?? file);
    if (renamed) changes.renamedFrom.set(renamed, file);
    if (renamed || status === 'D') changes.deleted.push(file);
  }
  return changes;
}
