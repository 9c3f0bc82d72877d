import { notice } from '@/lib/errors';
import type { Plan } from '@/lib/operations/plan';
import type { SkillHistory } from '@/lib/skills/history';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import type { Invocation } from '../invocation';
import { printAside } from '../output';
import { choose } from '../prompt';
import { report } from './skill-compare';
import { evaluateIn } from './skill-eval';

// What a terminal offers around a rollback.

export async function offerEvaluation(invocation: Invocation, { skill }: SkillHistory): Promise<void> {
  printAside(explain(t, notice('no-history', { name: skill.name })).message);
  const choice = await choose([
    ['evaluate', t('common.evaluateNow')],
    ['cancel', t('common.cancel')],
  ]);
  if (choice === 'evaluate') await evaluateIn(invocation, skill.id, { model: true });
  else process.exitCode = 1;
}

export async function afterRollback(invocation: Invocation, { subject, from }: Plan): Promise<void> {
  printAside(t('common.nextStep'));
  const choice = await choose([
    ['evaluate', t('common.recommended', { choice: t('common.reevaluate') })],
    ...(from.version ? [['compare', t('common.compareTwo')] as ['compare', string]] : []),
    ['done', t('common.finish')],
  ]);
  if (choice === 'evaluate') await evaluateIn(invocation, subject.id, { model: true });
  if (choice === 'compare') await report(invocation, `${subject.id}@${from.version}`, subject.id, { model: true });
}
