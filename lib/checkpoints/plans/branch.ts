import { BackstepError } from '../../errors';
import { unfinishedCommand } from '../../git/progress';
import { readRef } from '../../git/refs';
import { askGit } from '../../git/run';
import { check } from '../../operations/plan';
import { refStep } from '../../operations/steps/ref';
import { minuteStamp } from '../names';
import type { RequestOf } from '../requests';
import { repositoryChecks } from './checks';
import { freeName } from './free-name';
import { draftPlan, type RepositoryPlan, type Scene } from './scene';

/** Gives the present commit a branch and switches to it. No file changes, so there is nothing to undo. */
export async function planBranch(scene: Scene, request: RequestOf<'checkpoint.branch'>): Promise<RepositoryPlan> {
  const { ctx, repo, time } = scene;
  const name = request.name ?? freeName(ctx, repo.root, 'refs/heads/', `work-${minuteStamp(time)}`);
  const ref = `refs/heads/${name}`;
  const legal =
    !/^-|^HEAD$|\0/.test(name) &&
    (await askGit(ctx, repo, ['check-ref-format', '--normalize', ref], { allow: [1] })) === ref;
  if (!legal) throw new BackstepError('bad-name', { name });
  const draft = { ...draftPlan(scene, request.kind), to: { version: name } };
  if (!repo.head || unfinishedCommand(ctx, repo.root)) return { ...draft, checks: repositoryChecks(scene) };
  if (readRef(ctx, repo.root, ref)) return { ...draft, checks: [check('blocking', 'branch-exists', { name })] };
  return {
    ...draft,
    checks: [check('passed', 'branch-starts-here', { name })],
    steps: [
      refStep(ref, null, repo.head),
      { kind: 'head', path: 'HEAD', before: scene.branch ?? repo.head, after: ref },
    ],
  };
}
