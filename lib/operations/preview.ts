import type { Context } from '../context';
import { diffFiles } from '../diff/files';
import type { FileDiff } from '../diff/types';
import { BackstepError } from '../errors';
import type { TreeChange } from '../history/tree';
import type { Plan } from './plan';

/** What the user is shown of a plan. */
export interface Preview
  extends Pick<Plan, 'id' | 'action' | 'subject' | 'from' | 'to' | 'checks' | 'scores' | 'kept' | 'undoable'> {
  files: FileDiff[];
}

export async function previewOf(ctx: Context, plan: Plan): Promise<Preview> {
  const { id, action, subject, from, to, checks, scores, kept, undoable } = plan;
  return { id, action, subject, from, to, checks, scores, kept, undoable, files: await diffFiles(ctx, plan.changes) };
}

export function changeIn(plan: Pick<Plan, 'changes'>, name: string): TreeChange {
  const change = plan.changes.find((each) => each.name === name);
  if (!change) throw new BackstepError('file-not-in-plan', { name });
  return change;
}
