import { selectSummaries } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { type ListedCommit, listCommits } from '../git/commits';
import { findCommit } from '../git/log';
import { branchName } from '../git/refs';
import type { Repo } from '../git/repo';
import type { Project } from '../projects/project';
import { turnsAmong } from './line';
import { currentBranch, repositoryOf, subjectOf } from './repository';
import { isRollbackTurn, type PastRollback, pastRollbacks } from './rollbacks';

export interface TimelineCommit extends ListedCommit {
  current: boolean;
  /** The rollback that made this commit. */
  made: PastRollback | null;
  /** The commit of a rollback is undone, not reverted. */
  revertible: boolean;
  /** The rollbacks between this commit and the next that have no commit here. Newest first. */
  rollbacks: PastRollback[];
}

export interface CommitPage {
  /** Newest first. */
  commits: TimelineCommit[];
  /** The rollbacks between this page's last commit and the next page's first. */
  trailing: PastRollback[];
  /** The cursor of the next, older page. */
  next: string | null;
}

export interface CommitQuery {
  /** A page's `next`, or any commit's id to start from there. */
  cursor?: string | undefined;
  /** Words of a message, an author, or an id, a tag or a task. It also finds the commits of merged branches. */
  search?: string | undefined;
  limit?: number | undefined;
}

/** A page of the branch's own line of commits. Git reads no further than the page, however long the history is. */
export async function readCommits(ctx: Context, project: Project, query: CommitQuery = {}): Promise<CommitPage> {
  const repo = await repositoryOf(ctx, project);
  const [, start = repo.head, skip = '0'] = /^([0-9a-f]{40,64})(?:-(\d{1,9}))?$/.exec(query.cursor ?? '') ?? [];
  if (query.cursor && !query.cursor.startsWith(start ?? '-'))
    throw new BackstepError('revision-not-found', { revision: query.cursor });
  if (!start) return { commits: [], trailing: [], next: null };
  const limit = Math.min(Math.max(Math.trunc(query.limit ?? 50) || 50, 1), 500);
  const search = query.search?.replace(/\p{Cc}/gu, ' ').trim();
  const [found, named] = await Promise.all([
    search
      ? matching(ctx, repo, search, start, Number(skip) + limit + 1).then((all) => all.slice(Number(skip)))
      : listCommits(ctx, repo, [`-${limit + 1}`, '--first-parent', start]),
    search && !query.cursor ? commitNamed(ctx, repo, search) : [],
  ]);

  const operations = selectSummaries(ctx.db, subjectOf(project).id);
  const rollbacks = pastRollbacks(operations, null);
  const turns = await turnsAmong(ctx, repo, [...named, ...found]);
  const committed = new Set([...turns.values()].map((turn) => turn.operation));
  const branch = branchName(currentBranch(ctx, repo) ?? '');
  const apart = search
    ? []
    : rollbacks.filter((each) => each.branch === branch && !committed.has(each.operation ?? ''));
  const rollbacksAt = Map.groupBy(apart, ({ time }) => found.find((commit) => commit.time <= (time ?? 0))?.id);
  // Those that are newer than a later page's first commit are on the pages before it.
  if (start !== repo.head) rollbacksAt.delete(start);
  const commits = [...named, ...found.slice(0, limit).filter((commit) => commit.id !== named[0]?.id)].map((commit) => {
    const turn = turns.get(commit.id);
    return {
      ...commit,
      current: commit.id === repo.head,
      made: rollbacks.find(({ operation }) => operation === turn?.operation) ?? null,
      revertible: !turn || !isRollbackTurn(turn, operations),
      rollbacks: rollbacksAt.get(commit.id) ?? [],
    };
  });
  const more = found[limit];
  return {
    commits,
    trailing: (more && rollbacksAt.get(more.id)) ?? [],
    next: more ? (search ? `${start}-${Number(skip) + limit}` : more.id) : null,
  };
}

/** Git can ask for a message and an author, but not for either, so it is asked twice. */
async function matching(
  ctx: Context,
  repo: Repo,
  search: string,
  start: string,
  most: number,
): Promise<ListedCommit[]> {
  const words = ['--all-match', ...search.split(/\s+/).map((word) => `--grep=${word}`)];
  const lists = await Promise.all(
    [words, [`--author=${search}`]].map((filter) =>
      listCommits(ctx, repo, [`-${most}`, '--fixed-strings', '--regexp-ignore-case', ...filter, start]),
    ),
  );
  return [...new Map(lists.flat().map((commit) => [commit.id, commit])).values()].sort((a, b) => b.time - a.time);
}

async function commitNamed(ctx: Context, repo: Repo, name: string): Promise<ListedCommit[]> {
  const commit = /^[\w./-]+$/.test(name) ? await findCommit(ctx, repo, name) : null;
  return commit ? listCommits(ctx, repo, ['--no-walk', commit.id]) : [];
}
