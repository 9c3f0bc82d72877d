import { BackstepError } from '@/lib/errors';
import { previewOf } from '@/lib/operations/preview';
import { type Direction, recover as recoverOperation } from '@/lib/operations/recover';
import { unfinishedIn } from '@/lib/operations/store';
import { t } from '@/messages';
import { previewJson, previewLines } from '../change';
import type { Flags } from '../flags';
import { canAsk, invoke, requireConsent } from '../invocation';
import { print, printJson } from '../output';
import { ask } from '../prompt';
import { holdingSignals } from '../signals';

const ANSWERS = new Map<string, Direction>([
  ['f', 'finish'],
  ['finish', 'finish'],
  ['b', 'back'],
  ['back', 'back'],
]);

export async function recover(flags: Flags, options: { finish?: true; back?: true }): Promise<void> {
  const { ctx, projects } = await invoke(flags);
  const project = projects.find((each) => unfinishedIn(ctx, each.id));
  const plan = project && unfinishedIn(ctx, project.id)?.plan;
  if (!project || !plan) throw new BackstepError('nothing-to-recover');
  const { name } = plan.subject;

  const preview = { ...(await previewOf(ctx, plan)), checks: [] };
  if (!flags.json) print(t('cli.interrupted'), await previewLines(preview));
  if (flags.dryRun) return flags.json ? printJson(previewJson(preview, 'dry-run')) : print(t('cli.dryRun'));

  const given: Direction | undefined = options.finish ? 'finish' : options.back && 'back';
  if (given) await requireConsent(flags, t('cli.askRecover', { direction: given }));
  else if (!canAsk(flags)) throw new BackstepError('direction-required', { name });
  const direction = given ?? (await ask(t('cli.askDirection'), (answer) => ANSWERS.get(answer)));

  const { rescued } = await holdingSignals(() => recoverOperation(ctx, project, direction, flags.reason));
  if (flags.json) return printJson({ ...previewJson(preview, direction === 'finish' ? 'done' : 'reversed'), rescued });
  print(
    `✓ ${t(`common.recovered.${direction}`, { name })}`,
    rescued.flatMap(({ path, copy }) => (copy ? `! ${t('common.rescued', { path, copy })}` : [])),
  );
}
