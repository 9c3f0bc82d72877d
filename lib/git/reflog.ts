import type { Context } from '../context';
import type { Repo } from './repo';
import { readGit } from './run';

/** The commits that this clone's HEAD has gained since `time`, whatever their own dates. None where it has no reflog. */
export async function arrivedSince(ctx: Context, repo: Repo, time: number): Promise<Set<string>> {
  const then = `HEAD@{${new Date(Math.max(time, 0)).toISOString().slice(0, 19)}Z}`;
  const output = await readGit(ctx, repo, ['rev-list', '--first-parent', 'HEAD', `^${then}`, '--'], { allow: [128] });
  return new Set(output.split('\n').filter(Boolean));
}
