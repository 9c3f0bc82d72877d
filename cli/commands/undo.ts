import { makeUndoPlan } from '@/lib/plans';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { settleConflicts } from './checkpoint-conflicts';

export async function undo(flags: Flags, id: string | undefined): Promise<void> {
  const invocation = await invoke(flags);
  const projectIds = invocation.projects.map((project) => project.id);
  const plan = await settleConflicts(flags, {}, (choices) => makeUndoPlan(invocation.ctx, projectIds, id, choices));
  await carryOut(invocation, plan);
}
