import { BackstepError } from '@/lib/errors';
import { storePlan } from '@/lib/operations/store';
import { planRollback } from '@/lib/skills/plans/rollback';
import { alike, type Comparison, compare as compareEditions, differentSkills } from '@/lib/skills/review/compare';
import type { Edition } from '@/lib/skills/review/edition';
import { openResolver } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { comparedName, editionLabels, versionLabel } from '@/messages/labels';
import { comparisonMarkdown } from '@/messages/markdown';
import { scoreRows, sourceLabel, trajectoryLines } from '@/messages/scores';
import { carryOut } from '../change';
import { findingJson, findingLines } from '../findings';
import type { Flags } from '../flags';
import { type Invocation, invoke, isInteractive } from '../invocation';
import { print, printAside, printJson, warn } from '../output';
import { choose } from '../prompt';
import { tableLines } from '../table';
import { judgeAloud, type ModelOption } from './skill-eval';

interface Options extends ModelOption {
  format?: 'text' | 'markdown';
}

export async function compare(flags: Flags, a: string, b: string, options: Options): Promise<void> {
  const invocation = await invoke(flags);
  const { comparison, editions } = await report(invocation, a, b, options);
  if (isInteractive(flags) && options.format !== 'markdown') await offerNext(invocation, comparison, editions, options);
}

export async function report(
  { ctx, project, cwd, flags }: Invocation,
  first: string,
  second: string,
  options: Options,
): Promise<{ comparison: Comparison; editions: Record<'a' | 'b', Edition> }> {
  const { resolve, catalog } = await openResolver(ctx, project, cwd);
  const editions = { a: await resolve(first), b: await resolve(second) };
  const [a, b] = alike(editions.a, editions.b);
  const different = differentSkills(a, b);
  if (different) warn([different]);
  if (
    different &&
    isInteractive(flags) &&
    (await choose([
      ['go', t('common.continueComparing')],
      ['stop', t('common.cancel')],
    ])) === 'stop'
  )
    throw new BackstepError('cancelled');

  const scorer = await openScorer(ctx, catalog);
  let comparison = await compareEditions(ctx, scorer, a, b, options.model ? undefined : 'checks');
  if (options.model && scorer.model && comparison.scores.source === 'checks') {
    for (const edition of [a, b]) await judgeAloud(scorer, edition);
    comparison = await compareEditions(ctx, scorer, a, b);
  }
  if (flags.json) printJson(comparisonJson(comparison));
  else if (options.format === 'markdown') print(comparisonMarkdown(t, comparison).trimEnd().split('\n'));
  else await printComparison(comparison);
  return { comparison, editions };
}

export function comparisonJson({ a, b, scores, trajectory, findings, weaker, notices }: Comparison): object {
  const side = ({ name, label, passesGate, stored }: Comparison['a']): object => ({
    name,
    version: label,
    passesGate,
    stored,
  });
  return {
    a: side(a),
    b: side(b),
    ...scores,
    weaker,
    trajectory,
    findings: findings.map(findingJson),
    notices: notices.map((each) => explain(t, each)),
  };
}

async function printComparison({ a, b, scores, trajectory, findings, notices }: Comparison): Promise<void> {
  const labels = editionLabels(t, a, b);
  const [header = [], ...rows] = scoreRows(t, scores, labels);
  const stored =
    scores.source !== 'manifest' && (a.stored || b.stored)
      ? [[t('common.storedTotal'), a.stored?.score ?? null, b.stored?.score ?? null, '']]
      : [];
  print(
    t('common.comparisonTitle', { name: comparedName(a, b) }),
    await tableLines(header, [...rows, ...stored]),
    `${t('common.significance')} ${t('common.scoresFrom', { source: sourceLabel(t, scores) })}`,
    [a, b].flatMap((side, at) =>
      side.passesGate ? [] : [`! ${t('common.failsGate', { version: labels[at] ?? '' })}`],
    ),
    trajectory ? ['', ...trajectoryLines(t, trajectory)] : [],
    (['appeared', 'gone', 'stayed'] as const).flatMap((change) =>
      findingLines(
        t(`common.findings.${change}`),
        findings.filter((finding) => finding.change === change),
      ),
    ),
  );
  warn(notices);
}

async function offerNext(
  invocation: Invocation,
  { weaker, improvable, rollback }: Comparison,
  editions: Record<'a' | 'b', Edition>,
  options: Options,
): Promise<void> {
  const { ctx } = invocation;
  const history = editions.b.history ?? editions.a.history;
  const why = improvable ? [] : [t('common.unimprovable', { version: versionLabel(t, editions[weaker].label) })];
  printAside('', `✓ ${t('common.compared')}`, why, t('common.nextStep'));
  const choice = await choose([
    ...(improvable
      ? [['improve', t('common.recommended', { choice: t('common.improveWeaker') })] as ['improve', string]]
      : []),
    ...(rollback
      ? [['rollback', t('common.confirm.skill.rollback', { to: rollback.to })] as ['rollback', string]]
      : []),
    ['done', t('common.finish')],
  ]);
  if (choice === 'improve')
    await (await import('./skill-improve')).improveEdition(invocation, editions[weaker], options);
  if (choice === 'rollback' && history && rollback)
    await carryOut(invocation, storePlan(ctx, await planRollback(ctx, history, rollback.to)));
}
