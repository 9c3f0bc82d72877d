import { selectSummaries } from '@/db/queries/operations';
import { groupBy } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { type ListedCommit, listCommits } from '../git/commits';
import { findCommit } from '../git/log';
import type { Repo } from '../git/repo';
import type { Project } from '../projects/project';

import { repositoryOf, subjectOf } from './repository';
import { type PastRollback, pastRollbacks } from './rollbacks';

export interface TimelineCommit extends ListedCommit {
  current: boolean;

  /** The rollbacks that came right after this commit: soft ones from it, and hard ones to it. Newest first. */
  rollbacks: PastRollback[];
}

export interface CommitPage {
  /** Newest first. */
  commits: TimelineCommit[];
  /** The cursor of the next, older page. */
  next: string | null;
}

export interface CommitQuery {
  /** A page's `next`, or any commit's id to start from there. */
  cursor?: string | undefined;
  /** Words of a message, or an id, a tag or a task. It also finds the commits of merged branches. */
  search?: string | undefined;

  limit?: number | undefined;
}

/** A page of the branch's own line of commits. Git reads no further than the page, however long the history is. */
export async function readCommits(ctx: Context, project: Project, query: CommitQuery = {}): Promise<CommitPage> {
  const repo = await repositoryOf(ctx, project);
  const [, start = repo.head, skip = '0'] = /^([0-9a-f]{40,64})(?:-(\d{1,9}))?$/.exec(query.cursor ?? '') ?? [];
  if (query.cursor && !query.cursor.startsWith(start ?? '-'))
    throw new BackstepError('revision-not-found', { revision: query.cursor });
  if (!start) return { commits: [], next: null };
  const limit = Math.min(Math.max(Math.trunc(query.limit ?? 50) || 50, 1), 500);
  const search = query.search?.replace(/\p{Cc}/gu, ' ').trim();
  const [found, named] = await Promise.all([
    listCommits(ctx, repo, [
      `-${limit + 1}`,
      `--skip=${skip}`,
      ...(search ? matching(search) : ['--first-parent']),
      start,
    ]),
    search && !query.cursor ? commitNamed(ctx, repo, search) : [],
  ]);

  const rollbacks = pastRollbacks(selectSummaries(ctx.db, subjectOf(project).id), null);
  const rollbacksAt = groupBy(rollbacks, (rollback) =>
    rollback.hard && !rollback.undone ? rollback.toCommit : rollback.fromCommit,
  );
  const commits = [...named, ...found.slice(0, limit).filter((commit) => commit.id !== named[0]?.id)].map((commit) => ({
    ...commit,

    current: commit.id === repo.head,

    rollbacks: rollbacksAt.get(commit.id) ?? [],
  }));
  const more = found[limit];
  return { commits, next: more ? (search ? `${start}-${Number(skip) + limit}` : more.id) : null };
}

function matching(search: string): string[] {
  const words = search.split(/\s+/).map((word) => `--grep=${word}`);
  return ['--fixed-strings', '--regexp-ignore-case', '--all-match', ...words];
}

async function commitNamed(ctx: Context, repo: Repo, name: string): Promise<ListedCommit[]> {
  const commit = /^[\w./-]+$/.test(name) ? await findCommit(ctx, repo, name) : null;
  return commit ? listCommits(ctx, repo, ['--no-walk', commit.id]) : [];
}
