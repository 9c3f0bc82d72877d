import { BackstepError } from '../errors';

/** Each may do all that those before it may. */
export const ROLES = ['auditor', 'operator', 'admin'] as const;

export type Role = (typeof ROLES)[number];

/** What something takes: a role in its project, or being an admin of the whole server. */
export type Need = Role | 'server';

const LADDER: Need[] = [...ROLES, 'server'];

/** Someone who is signed in to a shared dashboard. */
export interface Viewer {
  id: string;
  name: string;
  email: string;
  serverAdmin: boolean;
  /** By project. */
  roles: Record<string, Role>;
}

/** Without a viewer it is the user of this machine, whom no role binds. */
interface Seen {
  viewer?: Viewer | undefined;
}

export function reachesServer({ viewer }: Seen): boolean {
  return !viewer || viewer.serverAdmin;
}

export function permits(seen: Seen, projectId: string, need: Need): boolean {
  const held = reachesServer(seen) ? 'server' : seen.viewer?.roles[projectId];
  return held !== undefined && LADDER.slice(0, LADDER.indexOf(held) + 1).includes(need);
}

export function requireRole(seen: Seen, projectId: string, need: Need): void {
  if (!permits(seen, projectId, need)) throw new BackstepError('role-required', { need });
}

/** For the machine's own bookkeeping, which spans projects and shows nothing to the viewer who set it off. */
export function asMachine<C extends Seen>(ctx: C): C {
  return { ...ctx, viewer: undefined };
}
