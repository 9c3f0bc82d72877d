import { makePlan } from '@/lib/plans';
import { historyByName } from '@/lib/skills/find';
import type { Kind } from '@/lib/skills/skill';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invoke } from '../invocation';

export async function mark(
  flags: Flags,
  kind: Kind,
  name: string,
  version: string,
  options: { remove?: true },
): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project, cwd } = invocation;
  const history = await historyByName(ctx, project, name, cwd, kind);
  const action = options.remove ? 'version.unmark' : 'version.mark';
  await carryOut(invocation, await makePlan(ctx, history.project, { kind: action, skill: history.skill.id, version }));
}
