import { makeUndoPlan } from '@/lib/plans';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invoke } from '../invocation';

export async function undo(flags: Flags, id: string | undefined): Promise<void> {
  const invocation = await invoke(flags);
  const projectIds = invocation.projects.map((project) => project.id);
  await carryOut(invocation, await makeUndoPlan(invocation.ctx, projectIds, id));
}
