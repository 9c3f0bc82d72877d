import { transaction } from '@/db/open';
import { type OperationRow, selectOperation, startOperation, updateOperation } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError, causeOf, type Notice, notice } from '../errors';
import type { Project } from '../projects/project';
import { requireProject } from '../projects/registry';
import { whoAndWhy } from './attempt';
import { whyFailed } from './failure';
import { followUp } from './follow-up';
import { guardHolds } from './guards';
import { type Locked, withLock } from './lock';
import { type Attempt, firstBlocker, type Plan } from './plan';
import { type Ending, record, recordEnding } from './record';
import { settleAbandoned } from './recover';
import { requireRights } from './rights';
import { applySteps, resolveSteps, reverseSteps, startRun } from './run';
import { kindOf } from './steps';
import type { Run } from './steps/kind';
import { requireOperation, unfinishedIn } from './store';

/**
 * Carries out a stored plan: all of it or none of it, and with an audit entry either way.
 * Confirming a plan that is done already changes nothing and succeeds.
 * From a browser, a plan that has a `confirmWord` needs that word as `typed`.
 */
export async function confirm(ctx: Context, planId: string, reason?: string | null, typed?: string): Promise<Plan> {
  const { projectId, plan } = requireOperation(ctx, planId);
  const project = requireProject(ctx, projectId);
  requireRights(ctx, plan, 'operator');
  if (plan.confirmWord && ctx.channel === 'browser' && typed?.trim() !== plan.confirmWord)
    throw new BackstepError('word-required', { word: plan.confirmWord });
  const who = await whoAndWhy(ctx, project, reason);
  const done = await withLock(ctx, (locked) => {
    settleAbandoned(locked);
    const operation = requireOperation(ctx, planId);
    return operation.status === 'done' ? null : carryOut(locked, project, operation, { ...who, time: ctx.now() });
  });
  if (!done) return requireOperation(ctx, planId).plan;
  return done.followUps?.length ? { ...done, reports: await followUp(ctx, project, done.followUps) } : done;
}

export type Standing = 'waiting' | 'stale' | 'done' | 'undone';

/** What has become of a plan that was left for someone to confirm. */
export function standingOf(ctx: Context, planId: string): Promise<Standing> {
  return withLock(ctx, (locked): Standing => {
    settleAbandoned(locked);
    const operation = requireOperation(ctx, planId);
    if (operation.status === 'done') return operation.undoneBy ? 'undone' : 'done';
    const run = startRun(locked, requireProject(ctx, operation.projectId), operation.plan, {
      time: ctx.now(),
      reason: null,
    });
    return whyRefused(run, operation)?.code === 'stale' ? 'stale' : 'waiting';
  });
}

async function carryOut(ctx: Locked, project: Project, operation: OperationRow, attempt: Attempt): Promise<Plan> {
  let { plan } = operation;
  const run = startRun(ctx, project, plan, attempt);
  const fail = (outcome: Ending['outcome'], cause: Notice, status?: 'reversed' | 'interrupted'): never => {
    try {
      record(ctx, project, plan, attempt, { outcome, cause }, status);
    } catch {
      // The store is full or read-only. The user needs the first cause, and a journalled operation is still recovered.
    }
    throw new BackstepError(cause.code, cause.params);
  };

  const refusal = whyRefused(run, operation);
  if (refusal) fail('refused', refusal);
  try {
    plan = { ...plan, steps: await resolveSteps(run, plan.steps) };
    journal(run, plan, attempt);
  } catch (error) {
    const cause = whyFailed(run, 'safety-copy-failed', error);
    fail(cause.code === 'stale' ? 'refused' : 'failed', cause);
  }
  try {
    ctx.onProgress?.(0, plan.steps.length);
    await applySteps(run, plan.steps, () => false);
  } catch (error) {
    const cause = whyFailed(run, 'write-failed', error);
    if (!(await reversedCleanly(run, plan))) fail('failed', halfMade(cause, error), 'interrupted');
    fail('failed', cause, 'reversed');
  }
  recordEnding(ctx, project, plan, attempt, { outcome: 'done' }, 'done');
  return plan;
}

function halfMade({ code, params }: Notice, error: unknown): Notice {
  return notice(code === 'disk-full' ? 'disk-full-midway' : 'write-failed-midway', {
    cause: causeOf(error),
    ...params,
  });
}

function whyRefused(run: Run, { plan, status }: OperationRow): Notice | null {
  const pending = unfinishedIn(run.ctx, plan.projectId);
  if (pending) return notice('interrupted', { name: pending.plan.subject.name });
  const blocker = firstBlocker(plan);
  if (blocker) return notice(blocker.code, blocker.params);
  if (status === 'reversed' || (plan.undoes && selectOperation(run.ctx.db, plan.undoes)?.undoneBy))
    return notice('stale', { path: plan.subject.name });
  const changed =
    plan.steps.find((step) => kindOf(step).position(run, step) !== 'before') ??
    plan.guards.find((guard) => !guardHolds(run.root, guard));
  return changed ? notice('stale', { path: changed.path || plan.subject.name }) : null;
}

/** After this commit, the intent and every byte about to be replaced are on disk. */
function journal(run: Run, plan: Plan, attempt: Attempt): void {
  transaction(run.ctx.db, () => {
    for (const step of plan.steps) kindOf(step).prepare(run, step);
    startOperation(run.ctx.db, plan, attempt);
  });
}

/** What someone else changed meanwhile is theirs, and stays. */
async function reversedCleanly(run: Run, plan: Plan): Promise<boolean> {
  try {
    await reverseSteps(run, plan.steps, () => false);
    if (run.stranded) updateOperation(run.ctx.db, plan.id, { plan: { ...plan, stranded: true } });
    return true;
  } catch {
    return false;
  }
}
