import path from 'node:path';
import type { Context } from '../context';
import { noticeOf } from '../errors';
import { readGit } from '../git/run';
import type { Project } from '../projects/project';
import { type Check, check } from './plan';

/** Work in another repository, which this one's journal could not take back. */
export type FollowUp =
  | {
      kind: 'push';
      remote: string;
      ref: string;
      /** The remote's tag is replaced, if it still is this object. */
      replaces: string | null;
    }
  | { kind: 'submodule'; path: string; commit: string };

const PUSH_TIMEOUT_MS = 60_000;

export async function followUp(ctx: Context, project: Project, tasks: FollowUp[]): Promise<Check[]> {
  const reports: Check[] = [];
  for (const task of tasks)
    reports.push(await (task.kind === 'push' ? push(ctx, project, task) : update(ctx, project, task)));
  return reports;
}

function push(ctx: Context, { root }: Project, { remote, ref, replaces }: FollowUp & { kind: 'push' }): Promise<Check> {
  const lease = replaces ? [`--force-with-lease=${ref}:${replaces}`] : [];
  const args = ['push', '--no-follow-tags', '--no-recurse-submodules', ...lease, '--', remote, `${ref}:${ref}`];
  const params = { remote, tag: ref.replace('refs/tags/', '') };
  return readGit(ctx, { root, live: true }, args, { timeoutMs: PUSH_TIMEOUT_MS }).then(
    () => check('passed', 'tag-pushed', params),
    (error: unknown) => check('warning', 'push-failed', { ...noticeOf(error).params, ...params }),
  );
}

function update(ctx: Context, { root }: Project, task: FollowUp & { kind: 'submodule' }): Promise<Check> {
  const args = ['checkout', '--quiet', '--no-overwrite-ignore', '--no-recurse-submodules', '--detach', task.commit];
  return readGit(ctx, { root: path.join(root, task.path), live: true }, args, { shielded: true }).then(
    () => check('passed', 'submodule-updated', { path: task.path }),
    (error: unknown) => check('warning', 'submodule-not-updated', { ...noticeOf(error).params, path: task.path }),
  );
}
