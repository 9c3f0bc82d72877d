import type { Context } from '../context';
import { diffInTrees, diffTrees, patchInTrees, type TreePair } from '../diff/trees';
import type { FileDiff } from '../diff/types';
import { BackstepError } from '../errors';
import { isSafePath } from '../files/paths';
import { type ListedCommit, listCommits } from '../git/commits';
import type { Repo } from '../git/repo';
import { openScratch } from '../git/scratch';
import { readStatus } from '../git/status';
import { emptyTree, treeOf } from '../git/trees';
import type { Project } from '../projects/project';
import { WORK_TREE } from './names';
import { repositoryOf } from './repository';
import { workTree } from './work-tree';

/** Each point is a tag, any git revision, or `WORK_TREE`. Without `from`, `to` is compared with what came before it. */
export interface Points {
  from?: string | undefined;
  to: string;
}

export interface Comparison {
  /** Null for the work tree, and for the nothing before a first commit. */
  from: ListedCommit | null;
  to: ListedCommit | null;
  /** Every file has its true counts. Past the first few the lines are `deferred`: see `compareFile`. */
  files: FileDiff[];
}

export async function compare(ctx: Context, project: Project, points: Points): Promise<Comparison> {
  const { from, to, trees } = await resolve(ctx, project, points);
  return { from, to, files: await diffTrees(ctx, trees) };
}

/** What a listed commit changed. Both are full ids, so git need not be asked what they name. A first commit has no `parent`. */
export async function changesOfCommit(
  ctx: Context,
  project: Project,
  { commit, parent }: { commit: string; parent?: string | undefined },
): Promise<FileDiff[]> {
  for (const revision of parent ? [commit, parent] : [commit])
    if (!/^[0-9a-f]{40,64}$/.test(revision)) throw new BackstepError('revision-not-found', { revision });
  const repo = await repositoryOf(ctx, project);
  return diffTrees(ctx, { git: repo, before: parent || (await emptyTree(ctx, repo)), after: commit });
}

export async function compareFile(
  ctx: Context,
  project: Project,
  { file, ...points }: Points & { file: string },
): Promise<FileDiff> {
  return diffInTrees(ctx, (await resolve(ctx, project, points, file)).trees, file);
}

export async function comparePatch(
  ctx: Context,
  project: Project,
  { file, ...points }: Points & { file: string },
): Promise<string> {
  return patchInTrees(ctx, (await resolve(ctx, project, points, file)).trees, file);
}

async function resolve(
  ctx: Context,
  project: Project,
  points: Points,
  only?: string,
): Promise<Omit<Comparison, 'files'> & { trees: TreePair }> {
  const found = await repositoryOf(ctx, project);
  // A store for each day, so that old copies of the work tree are cleared away with the old plans.
  const store = `work-${project.id}-${Math.floor(Date.now() / 86_400_000)}`;
  const repo = [points.from, points.to].includes(WORK_TREE) ? await openScratch(ctx, found, store) : found;
  const earlier = points.from || (points.to === WORK_TREE && repo.head) || undefined;
  const [[given], [to, parent]] = await Promise.all([commitAt(ctx, repo, earlier), commitAt(ctx, repo, points.to)]);
  const from = points.from ? given : (given ?? parent);
  const treeAt = (point: string | undefined, commit: ListedCommit | null | undefined): Promise<string> | string =>
    point === WORK_TREE ? presentTree(ctx, repo, only) : (commit?.id ?? treeOf(ctx, repo, null));
  const [before, after] = await Promise.all([treeAt(points.from, from), treeAt(points.to, to)]);
  return { from: from ?? null, to: to ?? null, trees: { git: repo, before, after } };
}

/** The commit and its first parent. */
async function commitAt(ctx: Context, repo: Repo, revision: string | undefined): Promise<ListedCommit[]> {
  if (revision === undefined || revision === WORK_TREE) return [];
  const single = /^[^\0^]/.test(revision) && !/\0|\.\./.test(revision);
  const commits = single
    ? await listCommits(ctx, repo, ['-2', '--first-parent', '--end-of-options', `${revision}^{commit}`]).catch(() => [])
    : [];
  if (commits.length === 0) throw new BackstepError('revision-not-found', { revision });
  return commits;
}

async function presentTree(ctx: Context, repo: Repo, only: string | undefined): Promise<string> {
  const [base, status] = await Promise.all([treeOf(ctx, repo, repo.head), readStatus(ctx, repo, { untracked: true })]);
  const files = status.filter(
    ({ path, repository, untracked }) => !(repository && untracked) && isSafePath(path) && (only ?? path) === path,
  );
  return workTree(
    ctx,
    repo,
    base,
    files.map((change) => change.path),
  );
}
