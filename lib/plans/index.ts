import { planHook, planHookUndo } from '../capture/hook-settings';
import type { RepositoryDetails } from '../checkpoints/details';
import { planInRepository, planUndoInRepository } from '../checkpoints/plans';
import type { CheckpointRequest, Resolutions } from '../checkpoints/requests';
import type { Context } from '../context';
import { type PartsDetails, undoParts } from '../operations/parts';
import type { Plan } from '../operations/plan';
import { settle } from '../operations/recover';
import { storePlan } from '../operations/store';
import { operationToUndo } from '../operations/undo';
import type { Project } from '../projects/project';
import { requireProject } from '../projects/registry';
import type { RuleDetails } from '../rules/details';
import { planForRules, planUndoForRules } from '../rules/plans';
import type { RuleRequest } from '../rules/requests';
import { historyById } from '../skills/find';
import { planImprovement } from '../skills/plans/improve';
import { planRollback } from '../skills/plans/rollback';
import { planSnapshot } from '../skills/plans/snapshot';
import { planUndo } from '../skills/plans/undo';
import { type MarkRequest, planMarking } from './mark';
import { withOtherHistories } from './other-histories';
import { planRollbackSince, type SinceRequest } from './since';

// Where the domains meet the engine: every change that a caller can ask for, and who plans it.

export type PlanRequest =
  | { kind: 'skill.rollback'; skill: string; to: string }
  | { kind: 'skill.snapshot'; skill: string }
  | MarkRequest
  | SinceRequest
  | { kind: 'hook.install' | 'hook.uninstall' }
  | { kind: 'skill.improve'; proposal: string }
  | { kind: 'undo'; operation: string; resolutions?: Resolutions }
  | CheckpointRequest
  | RuleRequest;

export type PlanDetails = RepositoryDetails | RuleDetails | PartsDetails;

/** Makes and stores the plan for a request. Nothing that the user can see changes until it is confirmed. */
export async function makePlan(ctx: Context, project: Project, request: PlanRequest): Promise<Plan> {
  switch (request.kind) {
    case 'undo':
      return makeUndoPlan(ctx, [project.id], request.operation, request.resolutions);
    case 'skill.rollback':
      return storePlan(ctx, await planRollback(ctx, await historyById(ctx, project, request.skill), request.to));
    case 'skill.snapshot':
      return storePlan(ctx, planSnapshot(ctx, await historyById(ctx, project, request.skill)));
    case 'version.mark':
    case 'version.unmark':
      return storePlan(ctx, await planMarking(ctx, project, request));
    case 'project.rollback':
      return storePlan(ctx, await planRollbackSince(ctx, project, request));
    case 'hook.install':
    case 'hook.uninstall':
      return storePlan(ctx, planHook(ctx, project, request.kind));
    case 'skill.improve':
      return storePlan(ctx, await planImprovement(ctx, project, request.proposal));
    case 'rule.add':
    case 'rule.edit':
    case 'rule.remove':
    case 'rule.rollback':
    case 'rule.rollback-all':
    case 'rule.import':
      return storePlan(ctx, await planForRules(ctx, project, request));
    default:
      return storePlan(ctx, await withOtherHistories(ctx, project, await planInRepository(ctx, project, request)));
  }
}

export async function makeUndoPlan(
  ctx: Context,
  projectIds: string[],
  operationId?: string,
  resolutions?: Resolutions,
): Promise<Plan> {
  settle(ctx);
  const { plan } = operationToUndo(ctx, projectIds, operationId);
  const project = requireProject(ctx, plan.projectId);
  return storePlan(ctx, await undoOf(ctx, project, plan, resolutions));
}

async function undoOf(ctx: Context, project: Project, done: Plan, resolutions: Resolutions): Promise<Plan> {
  const { details } = done;
  switch (details?.kind) {
    case 'repository':
      return withOtherHistories(
        ctx,
        project,
        await planUndoInRepository(ctx, project, { ...done, details }, resolutions),
      );
    case 'rules':
      return planUndoForRules(ctx, project, { ...done, details });
    case 'parts':
      return undoParts(project, done, (part) => undoOf(ctx, project, part, undefined));
    default:
      return done.subject.kind === 'settings'
        ? planHookUndo(ctx, project, done)
        : planUndo(ctx, await historyById(ctx, project, done.subject.id), done);
  }
}
