import type { Context } from '../../context';
import type { Plan } from '../../operations/plan';
import type { Project } from '../../projects/project';
import type { CheckpointRequest, Resolutions } from '../requests';
import { planBranch } from './branch';
import { planPick, planRevert } from './commits';
import { planCreate } from './create';
import { planRestore, planRollback } from './rollback';
import { openScene, type RepositoryPlan } from './scene';
import { planUndo } from './undo';
import { planReturn, planSave } from './work';
import { planWorkTreeRestore } from './work-tree-restore';

export async function planInRepository(ctx: Context, project: Project, request: CheckpointRequest): Promise<Plan> {
  const scene = await openScene(ctx, project);
  switch (request.kind) {
    case 'checkpoint.create':
      return planCreate(scene, request);
    case 'checkpoint.rollback':
      return planRollback(scene, request);
    case 'checkpoint.revert':
      return planRevert(scene, request);
    case 'checkpoint.restore':
      return planRestore(scene, request);
    case 'checkpoint.pick':
      return planPick(scene, request);
    case 'checkpoint.branch':
      return planBranch(scene, request);
    case 'work.save':
      return planSave(scene, request);
    case 'work.restore':
      return planWorkTreeRestore(scene, request);
    case 'work.return':
      return planReturn(scene, request);
  }
}

export async function planUndoInRepository(
  ctx: Context,
  project: Project,
  done: RepositoryPlan,
  choices: Resolutions,
): Promise<Plan> {
  return planUndo(await openScene(ctx, project), done, choices);
}
