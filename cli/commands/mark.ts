import { capture } from '@/lib/capture/capture';
import { storePlan } from '@/lib/operations/store';
import { historyByName } from '@/lib/skills/find';
import { planMark } from '@/lib/skills/plans/mark';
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
  let history = await historyByName(ctx, project, name, cwd, kind);
  if (!history.current) {
    // With no dashboard running, no version holds the edits that are to be marked.
    await capture(ctx, history.project, [history.skill], 'catch-up');
    history = await historyByName(ctx, project, name, cwd, kind);
  }
  await carryOut(
    invocation,
    storePlan(ctx, await planMark(ctx, history, options.remove ? 'version.unmark' : 'version.mark', version)),
  );
}
