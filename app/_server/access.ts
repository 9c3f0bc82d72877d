import { headers } from 'next/headers';
import type { Context } from '@/lib/context';
import { BackstepError, type Notice, notice, noticeOf } from '@/lib/errors';
import type { Project } from '@/lib/projects/project';
import { listProjects, requireProject } from '@/lib/projects/registry';
import { type Need, permits, reachesServer, requireRole, type Viewer } from '@/lib/projects/roles';
import { whyRefused } from '@/runtime/access';
import { openContext } from '@/runtime/context';
import { currentTeam, type Team, viewerOf, whyForeignTo } from '@/runtime/team';

// The only ways to a context, so no page, route or action can forget the access check.

export type Result<T> = { value: T; error?: undefined } | { value?: undefined; error: Notice };

type Kind = 'read' | 'write';

// Next bundles each route apart, and they should share one connection.
const shared = globalThis as { backstepContext?: Context };

function machine(): Context {
  shared.backstepContext ??= openContext(process.env, 'browser');
  return shared.backstepContext;
}

/** A failure that nobody foresaw can name anything on the machine, so only those who may reach it all are told. */
async function resultOf<T>(trusted: boolean, work: () => T | Promise<T>): Promise<Result<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof BackstepError)) console.error(error);
    const found = noticeOf(error);
    const named = Object.values(found.params).some((value) => String(value).includes(machine().dataDir));
    if (trusted || !(named || ['unexpected', 'store-failed'].includes(found.code))) return { error: found };
    if (error instanceof BackstepError) console.error(error);
    return { error: notice('server-failed') };
  }
}

/** `work` gets a context that sees what the caller may see, and a way to learn who they are by now. */
async function admitted<T>(
  kind: Kind,
  work: (ctx: Context, viewerNow: () => Viewer | undefined) => T | Promise<T>,
): Promise<Result<T>> {
  const [team, given, isWrite] = [currentTeam(), await headers(), kind === 'write'];
  const refusal = team ? whyForeignTo(team, given, isWrite) : whyRefused(process.env, given, isWrite);
  if (refusal) return { error: refusal };
  const session = await team?.sessionOf(given);
  const viewerNow = (): Viewer | undefined => team && viewerOf(machine(), session);
  const viewer = viewerNow();
  if (team && !viewer) return { error: notice('sign-in-required') };
  return resultOf(reachesServer({ viewer }), () => work({ ...machine(), viewer }, viewerNow));
}

/** Runs `work` for a caller who has what it needs in the project. Work that lasts can ask whether they still do. */
export function guarded<T>(
  kind: Kind,
  projectId: string,
  need: Need,
  work: (ctx: Context, project: Project, stillAllowed: () => boolean) => T | Promise<T>,
): Promise<Result<T>> {
  return admitted(kind, (ctx, viewerNow) => {
    const project = requireProject(ctx, projectId);
    requireRole(ctx, project.id, need);
    return work(ctx, project, () => {
      const viewer = viewerNow();
      return viewer ? permits({ viewer }, project.id, need) : !ctx.viewer;
    });
  });
}

export function callersProjects(): Promise<Result<{ projects: Project[]; viewer: Viewer | undefined }>> {
  return admitted('read', (ctx) => ({ projects: listProjects(ctx), viewer: ctx.viewer }));
}

/** For what a shared dashboard does before anyone is signed in: signing in, using a link, and the health check. */
export async function unguarded<T>(kind: Kind, work: (ctx: Context, team: Team) => T | Promise<T>): Promise<Result<T>> {
  const team = currentTeam();
  if (!team) return { error: notice('team-only') };
  const refusal = whyForeignTo(team, await headers(), kind === 'write');
  return refusal ? { error: refusal } : resultOf(false, () => work(machine(), team));
}
