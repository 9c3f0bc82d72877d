import type { Context } from './context';
import type { Plan } from './operations/plan';
import { settle } from './operations/recover';
import { storePlan } from './operations/store';
import { operationToUndo } from './operations/undo';
import type { Project } from './projects/project';
import { requireProject } from './projects/registry';
import { historyById } from './skills/find';
import { planImprovement } from './skills/plans/improve';
import { planRollback } from './skills/plans/rollback';
import { planSnapshot } from './skills/plans/snapshot';
import { planUndo } from './skills/plans/undo';

// Where the domains meet the engine: every change that a caller can ask for, and who plans it.

export type PlanRequest =
  | { kind: 'skill.rollback'; skill: string; to: string }
  | { kind: 'skill.snapshot'; skill: string }
  | { kind: 'skill.improve'; proposal: string }
  | { kind: 'undo'; operation: string };

/** Makes and stores the plan for a request. Nothing that the user can see changes until it is confirmed. */
export async function makePlan(ctx: Context, project: Project, request: PlanRequest): Promise<Plan> {
  if (request.kind === 'undo') return makeUndoPlan(ctx, [project.id], request.operation);
  if (request.kind === 'skill.improve') return storePlan(ctx, await planImprovement(ctx, project, request.proposal));
  const history = await historyById(ctx, project, request.skill);
  return storePlan(
    ctx,
    request.kind === 'skill.rollback' ? await planRollback(ctx, history, request.to) : planSnapshot(ctx, history),
  );
}

export async function makeUndoPlan(ctx: Context, projectIds: string[], operationId?: string): Promise<Plan> {
  settle(ctx);
  const { plan } = operationToUndo(ctx, projectIds, operationId);
  const history = await historyById(ctx, requireProject(ctx, plan.projectId), plan.subject.id);
  return storePlan(ctx, await planUndo(ctx, history, plan));
}
