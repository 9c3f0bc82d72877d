import { BackstepError } from '@/lib/errors';
import { storePlan } from '@/lib/operations/store';
import { historyByName } from '@/lib/skills/find';
import type { SkillHistory } from '@/lib/skills/history';
import { planRollback } from '@/lib/skills/plans/rollback';
import { planSnapshot } from '@/lib/skills/plans/snapshot';
import type { Kind } from '@/lib/skills/skill';
import { timelineOf } from '@/lib/skills/timeline';
import { t } from '@/messages';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { canAsk, invoke, isInteractive } from '../invocation';
import { noticeLines, printAside } from '../output';
import { ask } from '../prompt';
import { printTimeline } from './skill-history';

export async function snapshot(flags: Flags, name: string): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project, cwd } = invocation;
  await carryOut(invocation, storePlan(ctx, planSnapshot(ctx, await historyByName(ctx, project, name, cwd))));
}

export async function rollback(
  flags: Flags,
  name: string,
  options: { to?: string },
  kind: Kind = 'skill',
): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project, cwd } = invocation;
  const history = await historyByName(ctx, project, name, cwd, kind);
  const leadsOn = kind === 'skill' && isInteractive(flags);
  if (history.rows.length === 0 && leadsOn) return (await import('./skill-next')).offerEvaluation(invocation, history);
  const plan = storePlan(ctx, await planRollback(ctx, history, options.to ?? (await pickVersion(flags, history))));
  await carryOut(invocation, plan);
  if (leadsOn) await (await import('./skill-next')).afterRollback(invocation, plan);
}

async function pickVersion(flags: Flags, history: SkillHistory): Promise<string> {
  const timeline = timelineOf(history);
  const { versions, empty, previous } = timeline;
  if (empty) throw new BackstepError(empty.code, empty.params);
  if (!flags.json) await printTimeline(timeline);
  if (!canAsk(flags)) throw new BackstepError('version-required');
  const example = versions.find((version) => version.id === previous)?.row ?? 1;
  return ask(t('cli.askRow', { example }), (answer) => {
    if (answer === 'q') throw new BackstepError('cancelled');
    const version = /^#?\d+$/.test(answer) ? versions[Number(answer.replace('#', '')) - 1] : undefined;
    const objection = version?.matches
      ? ({ code: 'nothing-to-change', params: { version: version.id } } as const)
      : version?.problem;
    if (version && !objection) return version.id;
    printAside(objection ? noticeLines('✗', objection) : [t('cli.badRow', { count: versions.length })]);
    return undefined;
  });
}
