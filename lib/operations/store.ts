import { transaction } from '@/db/open';
import {
  deletePlansBefore,
  insertOperation,
  type OperationRow,
  selectOperation,
  selectUnfinished,
} from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { check, type Plan } from './plan';
import { requireRights } from './rights';

export const PLAN_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export function shortId(id: string): string {
  return id.slice(0, 8);
}

export function unfinishedIn(ctx: Context, projectId: string): OperationRow | undefined {
  return selectUnfinished(ctx.db).find((operation) => operation.projectId === projectId);
}

/** Keeps a plan until it is confirmed, and adds the one check that holds for every domain. */
export function storePlan(ctx: Context, proposed: Plan): Plan {
  requireRights(ctx, proposed, 'operator');
  const pending = unfinishedIn(ctx, proposed.projectId);
  const held =
    pending?.status === 'interrupted' ? [check('blocking', 'interrupted', { name: pending.plan.subject.name })] : [];
  const plan = { ...proposed, proposedBy: ctx.client, checks: [...held, ...proposed.checks] };
  transaction(ctx.db, () => {
    deletePlansBefore(ctx.db, ctx.now() - PLAN_LIFETIME_MS);
    insertOperation(ctx.db, {
      id: plan.id,
      projectId: plan.projectId,
      subjectId: plan.subject.id,
      status: 'planned',
      plannedAt: ctx.now(),
      plan,
    });
  });
  return plan;
}

export function requireOperation(ctx: Context, id: string): OperationRow {
  const operation = selectOperation(ctx.db, id);
  if (!operation) throw new BackstepError('plan-not-found');
  return operation;
}

export function requirePlan(ctx: Context, projectId: string, id: string): Plan {
  const { plan } = requireOperation(ctx, id);
  if (plan.projectId !== projectId) throw new BackstepError('plan-not-found');
  requireRights(ctx, plan, 'auditor');
  return plan;
}
