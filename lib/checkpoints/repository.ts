import type { Context } from '../context';
import { BackstepError, type Notice, notice } from '../errors';
import { type Commit, findCommit } from '../git/log';
import { readHead } from '../git/refs';
import { findRepoRoot, openRepo, type Repo } from '../git/repo';
import type { Subject } from '../operations/plan';
import type { Project } from '../projects/project';
import { isMissing } from '../projects/registry';

/** Checkpoints are of a whole repository, so the project must be its top folder. */
export function whyNoRepository(project: Project): Notice | null {
  if (project.personal) return notice('personal-has-no-checkpoints');
  if (isMissing(project)) return notice('project-missing', { path: project.root });
  const root = findRepoRoot(project.root);
  if (!root) return notice('not-a-repository', { path: project.root });
  return root === project.root ? null : notice('inside-repository', { path: root });
}

export async function repositoryOf(ctx: Context, project: Project): Promise<Repo> {
  const problem = whyNoRepository(project);
  if (problem) throw new BackstepError(problem.code, problem.params);
  return openRepo(ctx, project.root);
}

export function subjectOf(project: Project): Subject {
  return { kind: 'repository', id: `repository:${project.id}`, name: project.name, path: '' };
}

/** The checked-out branch's full name; null while HEAD is detached. */
export function currentBranch(ctx: Context, repo: Repo): string | null {
  const head = readHead(ctx, repo.root);
  return head.startsWith('refs/heads/') ? head : null;
}

/** A tag comes before a branch of the same name, as it does in git. */
export async function requireCommit(ctx: Context, repo: Repo, revision: string): Promise<Commit> {
  const commit = await findCommit(ctx, repo, revision);
  if (!commit) throw new BackstepError('revision-not-found', { revision });
  return commit;
}
