import { randomUUID } from 'node:crypto';
import type { Context } from '../../context';
import { branchName } from '../../git/refs';
import type { Repo } from '../../git/repo';
import { openScratch, removeScratchesOlderThan } from '../../git/scratch';
import { readStatus, type Uncommitted } from '../../git/status';
import { treeOf } from '../../git/trees';
import type { Action, Plan } from '../../operations/plan';
import { settle } from '../../operations/recover';
import { PLAN_LIFETIME_MS } from '../../operations/store';
import type { Project } from '../../projects/project';
import { type Books, readBooks } from '../books';
import type { RepositoryDetails } from '../details';
import { OPERATION_TRAILER } from '../line';
import { shortCommit } from '../names';
import { currentBranch, repositoryOf, subjectOf } from '../repository';

/** A repository as one plan finds it. */
export interface Scene {
  ctx: Context;
  project: Project;
  /** The plan's id. */
  id: string;
  time: number;
  /** What git writes through this goes to the plan's own store, not to the repository. */
  repo: Repo;
  branch: string | null;
  /** HEAD's tree. */
  tree: string;
  status: Uncommitted[];
  books: Books;
}

export type RepositoryPlan = Plan & { details: RepositoryDetails };

export async function openScene(ctx: Context, project: Project): Promise<Scene> {
  settle(ctx);
  const id = randomUUID();
  const found = await repositoryOf(ctx, project);
  await removeScratchesOlderThan(ctx, PLAN_LIFETIME_MS);
  const repo = await openScratch(ctx, found, id);
  const [tree, status, books] = await Promise.all([
    treeOf(ctx, repo, repo.head),
    readStatus(ctx, repo, { untracked: true }),
    readBooks(ctx, project, repo),
  ]);
  return { ctx, project, id, time: ctx.now(), repo, branch: currentBranch(ctx, repo), tree, status, books };
}

/** A plan that does nothing yet. */
export function draftPlan({ id, project, repo, branch, tree, books }: Scene, action: Action): RepositoryPlan {
  const here = books.tags.find((tag) => tag.commit === repo.head);
  return {
    id,
    projectId: project.id,
    action,
    subject: subjectOf(project),
    from: { version: here?.name ?? (repo.head && shortCommit(repo.head)) },
    to: { version: null },
    checks: [],
    before: [],
    changes: [],
    kept: [],
    hashes: { before: tree, after: tree },
    steps: [],
    guards: [],
    saves: [],
    undoable: false,
    details: { kind: 'repository', branch: branch && branchName(branch) },
  };
}

/** The parameters of a notice that names files. */
export function naming(paths: string[]): { count: number; paths: string } {
  return { count: paths.length, paths: [...paths.slice(0, 20), ...(paths.length > 20 ? ['…'] : [])].join(', ') };
}

/** A commit's message. Its trailer is how Backstep knows its own commits. */
export function commitMessage({ id }: Scene, paragraphs: string[], trailers: string[] = []): string {
  return `${[...paragraphs, [`${OPERATION_TRAILER}: ${id}`, ...trailers].join('\n')].join('\n\n')}\n`;
}
