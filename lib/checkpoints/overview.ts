import { type OperationSummary, selectSummaries } from '@/db/queries/operations';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { type ListedCommit, listCommits } from '../git/commits';
import { isShallow, unfinishedCommand } from '../git/progress';
import { branchName } from '../git/refs';
import type { Repo } from '../git/repo';
import { readStatus, type Uncommitted } from '../git/status';
import { isFileAt } from '../history/live';
import type { Action } from '../operations/plan';
import { settle } from '../operations/recover';
import type { Project } from '../projects/project';
import { runningLoop } from './autopilot/files';
import { type Backup, listBackups } from './backups';
import { type Books, readBooks, totalPhases } from './books';
import {
  type Checkpoint,
  checkpointsOf,
  phaseName,
  supersededOf,
  type UntaggedPhase,
  untaggedPhases,
} from './checkpoints';
import { type Costs, costsOf } from './costs';
import type { Progress, SavedFile } from './details';
import { progressNow } from './progress';
import { currentBranch, repositoryOf, subjectOf, whyNoRepository } from './repository';
import { type PastRollback, pastRollbacks, undoneAmong } from './rollbacks';
import { listWorkTrees, type SavedWorkTree } from './saved-work-trees';

export interface UncommittedFile extends SavedFile {
  change: 'added' | 'changed' | 'removed' | 'conflicted';
  /** A repository inside this one, which cannot be saved. */
  repository: boolean;
}

export interface SavedWork {
  operation: string;
  action: Action;
  time: number;
  branch: string | null;
  reason: string | null;
  files: SavedFile[];
  /** All of it has been put back. It stays saved all the same. */
  returned: boolean;
}

export interface Repository {
  /** Null while HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  head: ListedCommit | null;
  shallow: boolean;
  autopilot: boolean;
  position: Progress & { totalPhases: number | null; phaseName: string | null };
  /** What holds up changes, and files that could not be read. */
  problems: Notice[];
  /** Newest first, as are the lists below. */
  checkpoints: Checkpoint[];
  superseded: Checkpoint[];
  untagged: UntaggedPhase[];
  rollbacks: PastRollback[];
  costs: Costs;
  uncommitted: { count: number; files: UncommittedFile[] };
  savedWork: SavedWork[];
  backups: Backup[];
  workTrees: SavedWorkTree[];
}

export type Overview = { repository: Repository; unavailable: null } | { repository: null; unavailable: Notice };

const MOST_UNCOMMITTED_LISTED = 1000;

export async function readOverview(ctx: Context, project: Project, { otherTags = false } = {}): Promise<Overview> {
  const unavailable = whyNoRepository(project);
  if (unavailable) return { repository: null, unavailable };
  settle(ctx);
  const repo = await repositoryOf(ctx, project);
  const fromBooks = async (): Promise<[Books, Checkpoint[], UntaggedPhase[], Backup[], Checkpoint[]]> => {
    const books = await readBooks(ctx, project, repo);
    return Promise.all([
      books,
      checkpointsOf(ctx, repo, books, otherTags),
      untaggedPhases(ctx, repo, books),
      listBackups(ctx, repo, books.operations),
      supersededOf(ctx, repo, books),
    ]);
  };
  const [[books, checkpoints, untagged, backups, superseded], status, [head = null]] = await Promise.all([
    fromBooks(),
    readStatus(ctx, repo, { untracked: true }),
    repo.head ? listCommits(ctx, repo, ['--no-walk', repo.head]) : [],
  ]);
  const branch = currentBranch(ctx, repo);
  const progress = progressNow(books);
  const repository: Repository = {
    branch: branch && branchName(branch),
    head,
    shallow: isShallow(repo.root),
    autopilot: books.autopilot,
    position: { ...progress, totalPhases: totalPhases(books), phaseName: phaseName(books, progress.phase) },
    problems: [...holdUps(ctx, repo, branch), ...books.problems],
    checkpoints,
    superseded,
    untagged,
    rollbacks: pastRollbacks(books.operations, books.record),
    costs: costsOf(books),
    uncommitted: {
      count: status.length,
      files: status.slice(0, MOST_UNCOMMITTED_LISTED).map((change) => describe(repo, change)),
    },
    savedWork: savedWorkIn(books.operations, selectSummaries(ctx.db, subjectOf(project).id, 'reversed')),
    backups,
    workTrees: listWorkTrees(ctx, project),
  };
  return { repository, unavailable: null };
}

function holdUps(ctx: Context, { root }: Repo, branch: string | null): Notice[] {
  const [command, pid] = [unfinishedCommand(ctx, root), runningLoop(root)];
  return [
    ...(command ? [notice('git-in-progress', { command })] : []),
    ...(branch || command ? [] : [notice('detached-head')]),
    ...(pid === null ? [] : [notice('loop-running', { pid: String(pid) })]),
  ];
}

function describe(
  { root }: Repo,
  { path, head, staged, unstaged, untracked, conflicted, repository }: Uncommitted,
): UncommittedFile {
  const present = repository || isFileAt(root, path);
  const change = present ? (head.oid ? 'changed' : 'added') : 'removed';
  return { path, staged, unstaged, untracked, repository, change: conflicted ? 'conflicted' : change };
}

/** Going back after a crash cannot put work back on a branch that has moved on, so that work is listed too. */
function savedWorkIn(done: OperationSummary[], reversed: OperationSummary[]): SavedWork[] {
  const operations = [...reversed.filter((operation) => operation.stranded), ...done];
  const isUndone = undoneAmong(done);
  const returned = new Set(operations.filter(({ id }) => !isUndone(id)).map(({ details }) => details?.returns));
  return operations.toReversed().flatMap(({ id, action, attempt, details }) =>
    details?.saved?.length && attempt
      ? [
          {
            operation: id,
            action,
            time: attempt.time,
            branch: details.branch,
            reason: attempt.reason,
            files: details.saved,
            returned: returned.has(id),
          },
        ]
      : [],
  );
}
