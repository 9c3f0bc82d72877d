import { makePlan } from '@/lib/plans';
import { personalProject } from '@/lib/projects/registry';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invoke } from '../invocation';

export async function changeHook(
  flags: Flags,
  kind: 'hook.install' | 'hook.uninstall',
  options: { user?: true },
): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project } = invocation;
  await carryOut(invocation, await makePlan(ctx, options.user ? personalProject(ctx) : project, { kind }));
}
