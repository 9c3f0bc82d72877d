import { type OperationSummary, selectSummaries } from '@/db/queries/operations';
import { cached } from '../cached';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { countChangedFiles, type ListedCommit, listCommits } from '../git/commits';
import { findCommit } from '../git/log';
import { isShallow, unfinishedCommand } from '../git/progress';
import { branchName } from '../git/refs';
import type { Repo } from '../git/repo';
import { readStatus, type Uncommitted } from '../git/status';
import { emptyTree } from '../git/trees';
import { isFileAt } from '../history/live';
import type { Action } from '../operations/plan';
import { settle } from '../operations/recover';
import type { Project } from '../projects/project';
import { runningLoop } from './autopilot/files';
import { type Backup, listBackups } from './backups';
import { type Books, completePhases, readBooks, totalPhases } from './books';
import { type Costs, costsOf } from './costs';
import type { Progress, SavedFile } from './details';
import { progressNow } from './progress';
import { currentBranch, repositoryOf, subjectOf, whyNoRepository } from './repository';
import { type PastRollback, pastRollbacks } from './rollbacks';
import { readTags, type Tag } from './tags';

export interface Checkpoint extends Omit<Tag, 'tree' | 'commitTime' | 'totalPhases'> {
  /** The phase's name, where Autopilot's files give one. */
  phaseName: string | null;
  /** Against `previous`; for the first checkpoint, all of its files. Null for other tags. */
  filesChanged: number | null;
  previous: string | null;
  /** A rollback took its work back, or it is not in this branch's history. */
  abandoned: boolean;
  /** HEAD is its commit. */
  current: boolean;
}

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
  /** It has been put back once. It stays saved all the same. */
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
  /** Phases that are complete and have no checkpoint that stands. `commit` is where each ended, for a request's `at`. */
  untagged: { phase: number; name: string | null; commit: string | null }[];
  rollbacks: PastRollback[];
  costs: Costs;
  uncommitted: { count: number; files: UncommittedFile[] };
  savedWork: SavedWork[];
  backups: Backup[];
}

export type Overview = { repository: Repository; unavailable: null } | { repository: null; unavailable: Notice };

const MOST_UNCOMMITTED_LISTED = 1000;

export async function readOverview(ctx: Context, project: Project, { otherTags = false } = {}): Promise<Overview> {
  const unavailable = whyNoRepository(project);
  if (unavailable) return { repository: null, unavailable };
  settle(ctx);
  const repo = await repositoryOf(ctx, project);
  const fromBooks = async (): Promise<[Books, Checkpoint[], Repository['untagged'], Backup[]]> => {
    const books = await readBooks(ctx, project, repo);
    return Promise.all([
      books,
      checkpointsOf(ctx, repo, books, otherTags),
      untaggedPhases(ctx, repo, books),
      listBackups(ctx, repo, books.operations),
    ]);
  };
  const [[books, checkpoints, untagged, backups], status, [head = null]] = await Promise.all([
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
    position: { ...progress, totalPhases: totalPhases(books), phaseName: nameOf(books, progress.phase) },
    problems: [...holdUps(repo, branch), ...books.problems],
    checkpoints,
    untagged,
    rollbacks: pastRollbacks(books.operations, books.record),
    costs: costsOf(books),
    uncommitted: {
      count: status.length,
      files: status.slice(0, MOST_UNCOMMITTED_LISTED).map((change) => describe(repo, change)),
    },
    savedWork: savedWorkIn(books.operations, selectSummaries(ctx.db, subjectOf(project).id, 'reversed')),
    backups,
  };
  return { repository, unavailable: null };
}

function nameOf({ facts }: Books, phase: number | null): string | null {
  return (phase !== null && facts.phases.get(phase)?.name) || null;
}

function holdUps({ root }: Repo, branch: string | null): Notice[] {
  const [command, pid] = [unfinishedCommand(root), runningLoop(root)];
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

async function checkpointsOf(ctx: Context, repo: Repo, books: Books, otherTags: boolean): Promise<Checkpoint[]> {
  const { tags, standing } = books;
  // A checkpoint that stands follows the last one that stands, and not the abandoned ones between.
  const previous = tags.map((tag, at) =>
    tags.slice(at + 1).find(({ commit }) => standing.live.has(commit) || !standing.live.has(tag.commit)),
  );
  const signature = sha256(tags.map((tag, at) => `${previous[at]?.tree} ${tag.tree}`).join());
  const [counts, all] = await Promise.all([
    tags.length === 0
      ? []
      : cached(ctx, `checkpoint files ${repo.root}`, signature, async () => {
          const nothing = await emptyTree(ctx, repo);
          return countChangedFiles(
            ctx,
            repo,
            tags.map((tag, at) => [previous[at]?.tree ?? nothing, tag.tree]),
          );
        }),
    otherTags ? readTags(ctx, repo, { others: true }) : tags,
  ]);
  const places = new Map(tags.map((tag, at) => [tag.name, at]));
  return all.map(({ tree: _, commitTime: __, totalPhases: ___, ...tag }) => {
    const at = places.get(tag.name) ?? -1;
    return {
      ...tag,
      phaseName: nameOf(books, tag.phase),
      filesChanged: counts[at] ?? null,
      previous: previous[at]?.name ?? null,
      abandoned: at >= 0 && !standing.live.has(tag.commit),
      current: tag.commit === repo.head,
    };
  });
}

async function untaggedPhases(ctx: Context, repo: Repo, books: Books): Promise<Repository['untagged']> {
  const phases = completePhases(books.facts).filter((phase) => !books.phaseTags.has(phase));
  if (phases.length === 0 || !repo.head) return [];
  const ends = [
    '--extended-regexp',
    '--grep=\\[[0-9]+\\.[0-9]+\\] *$',
    '--grep=^chore: complete phase [0-9]+',
    '-2000',
    repo.head,
  ];
  const commits = await cached(ctx, `phase ends ${repo.root}`, repo.head, () => listCommits(ctx, repo, ends));
  const phaseOf = ({ subject }: ListedCommit): number =>
    Number(/(?<=^chore: complete phase )\d+|\d+(?=\.\d+\]\s*$)/.exec(subject)?.[0]);
  const found: Repository['untagged'] = [];
  for (const phase of phases) {
    const recorded = books.facts.phases.get(phase)?.tasks.findLast((task) => task.commit)?.commit;
    const commit =
      commits.find((each) => phaseOf(each) === phase) ?? (recorded ? await findCommit(ctx, repo, recorded) : null);
    found.push({ phase, name: nameOf(books, phase), commit: commit?.id ?? null });
  }
  return found;
}

/** Going back after a crash cannot put work back on a branch that has moved on, so that work is listed too. */
function savedWorkIn(done: OperationSummary[], reversed: OperationSummary[]): SavedWork[] {
  const operations = [...reversed.filter((operation) => operation.stranded), ...done];
  const returned = new Set(operations.map((operation) => operation.details?.returns));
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
