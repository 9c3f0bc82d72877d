import { makeUndoPlan } from '@/lib/plans';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { type ConflictOptions, settleConflicts } from './checkpoint-conflicts';

export async function undo(flags: Flags, id: string | undefined, options: ConflictOptions): Promise<void> {
  const invocation = await invoke(flags);
  const projectIds = invocation.projects.map((project) => project.id);
  const plan = await settleConflicts(invocation, options, (choices) =>
    makeUndoPlan(invocation.ctx, projectIds, id, choices),
  );
  await carryOut(invocation, plan);
}
