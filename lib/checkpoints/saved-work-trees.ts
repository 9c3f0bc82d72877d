import path from 'node:path';
import { deleteWorkTree, insertWorkTree, selectWorkTrees, type WorkTreeRow } from '@/db/queries/work-trees';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { isSafePath } from '../files/paths';
import { statOf } from '../files/read';
import { internalCommit } from '../git/commit';
import { readRef, updateRefs } from '../git/refs';
import { readStatus, type Uncommitted } from '../git/status';
import { changesOf, editTree, treeOf } from '../git/trees';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';
import { shortCommit } from './names';
import { cautionFor, isDependency } from './plans/new-files';
import { repositoryOf } from './repository';

// The whole work tree, saved under a private ref before each prompt. The index, the branches and the files stay as they are.

export interface SavedWorkTree extends Pick<WorkTreeRow, 'id' | 'time' | 'commit' | 'base' | 'changed'> {
  name: string;
}

const MOST_LISTED = 500;

export function workTreeName(commit: string): string {
  return `work:${shortCommit(commit)}`;
}

function refOf({ projectId, time }: Pick<WorkTreeRow, 'projectId' | 'time'>): string {
  return `refs/backstep/work-trees/${projectId}/${time}`;
}

/** Likely secrets, huge files, installed packages and other repositories are never put into git unasked. */
export function isLeftOut(root: string, change: Uncommitted): boolean {
  const size = statOf(path.join(root, change.path))?.size;
  return (
    change.repository || !isSafePath(change.path) || (size !== undefined && cautionFor(root, change, size) !== null)
  );
}

/** Does nothing if the last one that was saved is the same. Of one that is too large, it returns why it is not saved. */
export async function saveWorkTree(ctx: Context, project: Project): Promise<Notice | null> {
  const repo = await repositoryOf(ctx, project);
  const [base, status] = await Promise.all([treeOf(ctx, repo, repo.head), readStatus(ctx, repo, { untracked: true })]);
  // Counted before any is opened: the agent waits for this, and each file becomes an object in the repository.
  const count = status.filter((change) => !isDependency(change.path)).length;
  if (count > LIMITS.workTreeFiles) return notice('work-tree-too-large', { count, limit: LIMITS.workTreeFiles });
  const leftOut = new Set(status.filter((change) => isLeftOut(repo.root, change)).map((change) => change.path));
  const files = status.map((change) => change.path).filter((file) => !leftOut.has(file));
  const tree = await editTree(ctx, repo, base, [], files);
  const [last] = selectWorkTrees(ctx.db, project.id, 1);
  if (last?.tree === tree && last.base === repo.head) return null;

  const [commit, fresh] = await Promise.all([
    internalCommit(ctx, repo, tree, repo.head ? [repo.head] : [], 'Work tree before a prompt'),
    last && readRef(ctx, repo.root, refOf(last)) ? changesOf(ctx, repo, last.tree, tree) : undefined,
  ]);
  const changed = new Set(fresh?.map((change) => change.path) ?? files);
  const sizes = files.filter((file) => changed.has(file)).map((file) => statOf(path.join(repo.root, file))?.size ?? 0);
  const row = {
    projectId: project.id,
    time: Math.max(ctx.now(), (last?.time ?? 0) + 1),
    commit,
    tree,
    base: repo.head,
    changed: files.length,
    bytes: sizes.reduce((sum, size) => sum + size, 0),
    leftOut: [...leftOut].filter((file) => !file.includes('node_modules/')),
  };
  await updateRefs(ctx, repo, 'backstep work tree', [{ ref: refOf(row), before: null, after: commit }]);
  insertWorkTree(ctx.db, row);
  return null;
}

/** Newest first. */
export function listWorkTrees(ctx: Context, project: Project): SavedWorkTree[] {
  return selectWorkTrees(ctx.db, project.id, MOST_LISTED).map(({ id, time, commit, base, changed }) => ({
    id,
    time,
    commit,
    base,
    changed,
    name: workTreeName(commit),
  }));
}

/** Git's own garbage collection frees the space later. */
export async function dropWorkTree(ctx: Context, root: string, row: WorkTreeRow): Promise<void> {
  const before = readRef(ctx, root, refOf(row));
  if (before) await updateRefs(ctx, { root }, 'backstep work tree', [{ ref: refOf(row), before, after: null }]);
  deleteWorkTree(ctx.db, row.id);
}
