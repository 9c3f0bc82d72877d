import type { Context } from '../context';
import { BackstepError } from '../errors';
import { actorIn } from '../git/identity';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';
import type { Attempt } from './plan';

export function cleanReason(reason: string | null | undefined): string | null {
  const text = reason?.trim() || null;
  if (text && [...text].length > LIMITS.reasonLength)
    throw new BackstepError('reason-too-long', { limit: LIMITS.reasonLength });
  return text;
}

/** Everything of an attempt but its time, which is read once the lock is held. */
export async function whoAndWhy(
  ctx: Context,
  project: Project,
  reason: string | null | undefined,
): Promise<Omit<Attempt, 'time'>> {
  const signedIn = ctx.viewer && { name: ctx.viewer.name, email: ctx.viewer.email, source: 'account' as const };
  return { reason: cleanReason(reason), channel: ctx.channel, actor: signedIn ?? (await actorIn(ctx, project.root)) };
}
