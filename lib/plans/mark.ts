import { capture } from '../capture/capture';
import type { Context } from '../context';
import type { Plan } from '../operations/plan';
import type { Project } from '../projects/project';
import { historyById } from '../skills/find';
import { planMark } from '../skills/plans/mark';

export interface MarkRequest {
  kind: 'version.mark' | 'version.unmark';
  skill: string;
  version: string;
}

/** Only a version can be marked, so edits that none holds yet are captured first. */
export async function planMarking(
  ctx: Context,
  project: Project,
  { kind, skill, version }: MarkRequest,
): Promise<Plan> {
  let history = await historyById(ctx, project, skill);
  if (!history.current) {
    await capture(ctx, project, [history.skill], 'catch-up');
    history = await historyById(ctx, project, skill);
  }
  return planMark(ctx, history, kind, version);
}
