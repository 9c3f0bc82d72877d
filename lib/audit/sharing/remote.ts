import { transaction } from '@/db/open';
import { type SharingRow, selectChains, selectSharing, updateChain, upsertSharing } from '@/db/queries/audit-chains';
import { only } from '../../collections';
import type { Context } from '../../context';
import { BackstepError, type Notice, notice } from '../../errors';
import { findRepoRoot, openRepo, type Repo, remotesOf } from '../../git/repo';
import type { Project } from '../../projects/project';
import { isMissing } from '../../projects/registry';

export function whyNotShareable(project: Project): Notice | null {
  if (project.personal) return notice('personal-not-shared');
  if (isMissing(project)) return notice('project-missing', { path: project.root });
  return findRepoRoot(project.root) === project.root ? null : notice('share-needs-repository', { path: project.root });
}

/** The remote that was named, else the one in use, else `origin` or the only one. */
export async function remoteOf(
  ctx: Context,
  project: Project,
  named?: string,
): Promise<{ repo: Repo; remote: string }> {
  const problem = whyNotShareable(project);
  if (problem) throw new BackstepError(problem.code, problem.params);
  const repo = await openRepo(ctx, project.root);
  const remotes = remotesOf(repo);
  if (remotes.length === 0) throw new BackstepError('share-needs-remote');
  const remote = named ?? selectSharing(ctx.db, project.id)?.remote ?? only(remotes) ?? 'origin';
  if (!remotes.includes(remote)) throw new BackstepError('remote-unknown', { remote, remotes: remotes.join(', ') });
  return { repo, remote };
}

/** Notes the remote in use. A chain that was fetched from another has not been deleted just because this one lacks it. */
export function keepRemote(ctx: Context, project: Project, remote: string, change: Partial<SharingRow>): void {
  transaction(ctx.db, () => {
    const moved = selectSharing(ctx.db, project.id)?.remote !== remote;
    for (const { id, source } of moved ? selectChains(ctx.db, [project.id]) : [])
      if (source === 'teammate') updateChain(ctx.db, id, { stamp: null });
    upsertSharing(ctx.db, { ...change, ...(moved && { published: null }), projectId: project.id, remote });
  });
}
