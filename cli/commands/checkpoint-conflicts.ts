import { isUtf8 } from 'node:buffer';
import { resolve } from 'node:path';
import { naming } from '@/lib/checkpoints/plans/scene';
import type { Resolution, Resolutions } from '@/lib/checkpoints/requests';
import { BackstepError } from '@/lib/errors';
import { readRegularFile } from '@/lib/files/read';
import { firstBlocker, type Plan } from '@/lib/operations/plan';
import { t } from '@/messages';
import { canAsk, type Invocation } from '../invocation';
import { ask } from '../prompt';
import { inRepository } from './checkpoint-invoke';

const ANSWERS = new Map<string, Resolution>([
  ['k', 'current'],
  ['t', 'incoming'],
]);

export interface ConflictOptions {
  keep?: string[];
  take?: string[];
  merged?: string[];
}

/** In a terminal, asks about each conflict that the options leave open, and plans again with the answers. */
export async function settleConflicts(
  invocation: Invocation,
  options: ConflictOptions,
  plan: (choices: Resolutions) => Promise<Plan>,
): Promise<Plan> {
  const { flags } = invocation;
  const given = resolutionsOf(invocation, options) ?? {};
  const first = await plan(given);
  const conflicts = (first.details?.kind === 'repository' && first.details.conflicts) || [];
  const stray = Object.keys(given).find((file) => !conflicts.some((conflict) => conflict.path === file));
  // A plan that is refused outright has not looked for conflicts.
  if (stray !== undefined && (conflicts.length > 0 || !firstBlocker(first)))
    throw new BackstepError('bad-conflict-file', {
      path: stray,
      ...naming(conflicts.map((conflict) => conflict.path)),
    });
  const open = conflicts.filter((conflict) => !conflict.choice && !Object.hasOwn(given, conflict.path));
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

function resolutionsOf(invocation: Invocation, { keep = [], take = [], merged = [] }: ConflictOptions): Resolutions {
  const edited = merged.map((value): [string, Resolution] => {
    const [, file, source] = /^(.+)=([^=]+)$/s.exec(value) ?? [];
    const bytes = source ? readRegularFile(resolve(invocation.cwd, source)) : undefined;
    if (!file || !bytes || !isUtf8(bytes)) throw new BackstepError('bad-choice', { value });
    return [file, { text: bytes.toString() }];
  });
  const chosen = [
    ...keep.map((file) => [file, 'current'] as const),
    ...take.map((file) => [file, 'incoming'] as const),
    ...edited,
  ];
  return Object.fromEntries(chosen.map(([file, choice]) => [inRepository(invocation, file), choice]));
}
