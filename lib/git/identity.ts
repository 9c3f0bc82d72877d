import type { Context } from '../context';
import { readConfig } from './config';
import { findRepoRoot, openRepo } from './repo';

export interface Actor {
  name: string;
  email: string | null;
  /** Who says so. Only `account`, a sign-in, proves anything: the others are the user's own to set. */
  source: 'git' | 'os' | 'account';
}

/** The git identity in force in `folder`, else the operating system's user. */
export async function actorIn(ctx: Context, folder: string): Promise<Actor> {
  // A broken or absent git must not stand between someone and a rollback.
  const root = findRepoRoot(folder);
  const { config } =
    (root && (await openRepo(ctx, root).catch(() => null))) ||
    (await readConfig(ctx, folder).catch(() => ({ config: new Map<string, string>() })));
  const email = ctx.gitEnv.GIT_AUTHOR_EMAIL || config.get('user.email') || null;
  const name = (ctx.gitEnv.GIT_AUTHOR_NAME || config.get('user.name'))?.trim() || email;
  return name ? { name, email, source: 'git' } : { name: ctx.osUser, email: null, source: 'os' };
}
