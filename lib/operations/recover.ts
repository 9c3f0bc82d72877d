import { selectUnfinished, updateOperation } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import type { Project } from '../projects/project';
import { findProject } from '../projects/registry';
import { asMachine } from '../projects/roles';
import { whoAndWhy } from './attempt';
import { whyFailed } from './failure';
import { ifUnlocked, type Locked, withLock } from './lock';
import type { Attempt, Plan } from './plan';
import { record } from './record';
import { type Rescued, rescueForeign } from './rescue';
import { requireRights } from './rights';
import { applySteps, removeTemporaries, reverseSteps, startRun } from './run';
import { kindOf, type Step } from './steps';
import { unfinishedIn } from './store';

export type Direction = 'finish' | 'back';

export interface Interrupted {
  plan: Plan;
  attempt: Attempt;
}

/**
 * With the lock held, an operation that is still "running" has lost its process. If all its steps took effect only the
 * bookkeeping is missing, and that is completed. Otherwise it waits for the user: nothing is written into a project.
 */
export function settleAbandoned(locked: Locked): void {
  const ctx = asMachine(locked);
  for (const { id, status, projectId, plan, attempt } of selectUnfinished(ctx.db)) {
    if (status !== 'running' || !attempt) continue;
    const project = findProject(ctx, projectId);
    const run = project && startRun(ctx, project, plan, attempt);
    if (run && plan.steps.every((step) => kindOf(step).position(run, step) === 'after')) {
      for (const step of plan.steps) kindOf(step).letGo?.(run, step);
      record(ctx, project, plan, attempt, { outcome: 'done', recovered: 'unasked' }, 'done');
    } else updateOperation(ctx.db, id, { status: 'interrupted' });
  }
}

/** Settles what dead processes left, unless an operation is under way. Call it before reading a project's history. */
export function settle(ctx: Context): void {
  ctx.db.requireInPlace();
  if (selectUnfinished(ctx.db).some((operation) => operation.status === 'running')) ifUnlocked(ctx, settleAbandoned);
}

export function interruptedIn(ctx: Context, projectId: string): Interrupted | null {
  settle(ctx);
  const operation = unfinishedIn(ctx, projectId);
  return operation?.status === 'interrupted' && operation.attempt
    ? { plan: operation.plan, attempt: operation.attempt }
    : null;
}

/** Takes the project's unfinished operation wholly forward or wholly back. It can be repeated after another crash. */
export async function recover(
  ctx: Context,
  project: Project,
  direction: Direction,
  reason?: string | null,
): Promise<{ plan: Plan; rescued: Rescued[] }> {
  const who = await whoAndWhy(ctx, project, reason);
  return withLock(ctx, async (locked) => {
    const operation = unfinishedIn(ctx, project.id);
    if (!operation) throw new BackstepError('nothing-to-recover');
    const { plan } = operation;
    requireRights(ctx, plan, 'operator');
    const attempt = { ...who, time: ctx.now(), reason: who.reason ?? operation.attempt?.reason ?? null };
    const run = { ...startRun(locked, project, plan, attempt), recovering: true };
    const rescued = await rescueForeign(run, plan);
    const isSaved = (step: Step): boolean => step.kind === 'file' && rescued.some((file) => file.path === step.path);
    try {
      removeTemporaries(run, plan.steps);
      await (direction === 'finish' ? applySteps : reverseSteps)(run, plan.steps, isSaved);
    } catch (error) {
      const cause = whyFailed(run, 'write-failed-midway', error);
      record(
        locked,
        project,
        plan,
        attempt,
        { outcome: 'failed', cause, recovered: direction, rescued },
        'interrupted',
      );
      throw new BackstepError(cause.code, cause.params);
    }
    const status = direction === 'finish' ? 'done' : 'reversed';
    if (plan.steps.some((step) => step.kind === 'worktree' && kindOf(step).position(run, step) === 'foreign'))
      updateOperation(ctx.db, plan.id, { plan: { ...plan, stranded: true } });
    record(locked, project, plan, attempt, { outcome: status, recovered: direction, rescued }, status);
    return { plan, rescued };
  });
}
