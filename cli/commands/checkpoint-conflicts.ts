import type { Resolution, Resolutions } from '@/lib/checkpoints/requests';
import { BackstepError } from '@/lib/errors';
import type { Plan } from '@/lib/operations/plan';
import { t } from '@/messages';
import type { Flags } from '../flags';
import { canAsk } from '../invocation';
import { ask } from '../prompt';

const ANSWERS = new Map<string, Resolution>([
  ['k', 'current'],
  ['t', 'incoming'],
]);

/** In a terminal, asks about each conflict that `given` leaves open, and plans again with the answers. */
export async function settleConflicts(
  flags: Flags,
  given: Resolutions,
  plan: (choices: Resolutions) => Promise<Plan>,
): Promise<Plan> {
  const first = await plan(given);
  const open =
    (first.details?.kind === 'repository' && first.details.conflicts?.filter((conflict) => !conflict.choice)) || [];
  if (open.length === 0 || !canAsk(flags) || flags.dryRun || flags.yes) return first;
  const choices = { ...given };
  for (const { path } of open) {
    choices[path] = await ask(t('cli.checkpoint.askConflict', { path }), (answer) => {
      if (answer === 'a') throw new BackstepError('cancelled');
      return ANSWERS.get(answer);
    });
  }
  return plan(choices);
}
