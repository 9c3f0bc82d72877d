import { selectPeople, selectSessionUser } from '@/db/queries/people';
import type { Context } from '@/lib/context';
import { type Notice, notice } from '@/lib/errors';
import type { Viewer } from '@/lib/projects/roles';
import { LOOPBACK_NAMES } from './access';

/** A shared dashboard's accounts. `serve --team` makes it, so neither the dashboard nor local use carries better-auth. */
export interface Team {
  url: URL;
  /** The header in which a proxy names the client. No header is believed unless it is named here. */
  clientHeader: string | undefined;
  /** The id of the session that a request's cookie is for. */
  sessionOf: (headers: Headers) => Promise<string | undefined>;
  /** These two return cookies to set. Null is a wrong email or password. */
  signIn: (email: string, password: string) => Promise<string[] | null>;
  signOut: (headers: Headers) => Promise<string[]>;
  hash: (password: string) => Promise<string>;
}

// The command line and the routes are bundled apart, and run in one process.
const shared = globalThis as { backstepTeam?: Team };

export function serveTeam(team: Team): void {
  shared.backstepTeam = team;
}

export function currentTeam(): Team | undefined {
  return shared.backstepTeam;
}

/** Loopback names are let in for health checks. A write must come from the team's own address. */
export function whyForeignTo({ url }: Team, headers: Headers, isWrite: boolean): Notice | null {
  const host = headers.get('host')?.toLowerCase() ?? '';
  if (![url.hostname, ...LOOPBACK_NAMES].includes(host.replace(/:\d+$/, '')))
    return notice('team-host-refused', { host });
  return isWrite && headers.get('origin') !== url.origin ? notice('origin-refused') : null;
}

/** Read afresh each time, so that a change of role or a removal holds from the next request on. */
export function viewerOf(ctx: Context, session: string | undefined): Viewer | undefined {
  const id = session && selectSessionUser(ctx.db, session, ctx.now());
  return id ? selectPeople(ctx.db, { id })[0] : undefined;
}

/** The token is in the fragment, which a browser sends to no server and no proxy logs. */
export function joinLink(origin: string, token: string): string {
  return `${origin}/join#${token}`;
}
