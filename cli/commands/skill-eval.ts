import path from 'node:path';
import type { Context } from '@/lib/context';
import { confirm } from '@/lib/operations/confirm';
import { storePlan } from '@/lib/operations/store';
import type { Project } from '@/lib/projects/project';
import { DIMENSIONS, scoreIn } from '@/lib/scoring/dimensions';
import type { Evaluation } from '@/lib/scoring/evaluation';
import { readCatalog } from '@/lib/skills/catalog';
import { planEvaluation } from '@/lib/skills/plans/evaluate';
import { type Edition, isCurrent } from '@/lib/skills/review/edition';
import { openResolver } from '@/lib/skills/review/resolve';
import { openScorer, type Scorer } from '@/lib/skills/review/scorer';
import { type SkillScore, surveySkills } from '@/lib/skills/review/surveys';
import { t } from '@/messages';
import { versionLabel } from '@/messages/labels';
import { dimensionLabel, sourceLabel } from '@/messages/scores';
import { evalResult } from '../eval-result';
import { findingLines } from '../findings';
import type { Flags } from '../flags';
import { canAsk, type Invocation, invoke } from '../invocation';
import { print, printAside, printJson, warn } from '../output';
import { askYesOrNo } from '../prompt';
import { tableLines } from '../table';

export interface ModelOption {
  /** False with `--no-model`. */
  model: boolean;
}

export async function evaluate(flags: Flags, ref: string, options: ModelOption): Promise<void> {
  await evaluateIn(await invoke(flags), ref, options);
}

export async function evaluateIn(invocation: Invocation, ref: string, options: ModelOption): Promise<void> {
  const { ctx, project, cwd, flags } = invocation;
  const { resolve, catalog } = await openResolver(ctx, project, cwd);
  const edition = await resolve(ref);
  const scorer = await openScorer(ctx, catalog);
  const evaluation = options.model && scorer.model ? await judgeAloud(scorer, edition) : await scorer.check(edition);
  if (!flags.json) await printEvaluation(edition, evaluation);
  await record(invocation, edition, evaluation);
  const skill = edition.history?.skill;
  const file = skill ? path.join(skill.folder, skill.entry) : path.resolve(cwd, edition.label);
  if (flags.json) printJson(evalResult(skill?.summary?.name ?? edition.name, file, evaluation, ctx.now()));
  if (flags.ci)
    process.exitCode = ['PASS', 'CAUTION', 'FAIL'].findIndex((verdict) => evaluation.verdict.startsWith(verdict));
}

export async function judgeAloud(scorer: Scorer, edition: Edition): Promise<Evaluation> {
  const known = scorer.recall(edition, await scorer.check(edition));
  if (!known) printAside(t('cli.asking', { model: scorer.model ?? '', version: versionLabel(t, edition.label) }));
  return known ?? scorer.judge(edition);
}

async function printEvaluation({ name, label }: Edition, evaluation: Evaluation): Promise<void> {
  const { scores, overall, verdict, findings, judgement } = evaluation;
  const rows = DIMENSIONS.map((dimension) => [
    dimensionLabel(t, dimension),
    scoreIn(scores, dimension) ?? t('common.needsModel'),
    judgement?.reasons[dimension] ?? '',
  ]);
  print(
    t('cli.evalTitle', { name, version: versionLabel(t, label) }),
    await tableLines(
      [t('common.column.dimension'), t('common.column.score'), ''],
      [...rows, [t('common.overall'), overall, ''], [t('common.column.verdict'), verdict, '']],
    ),
    t('common.scoresFrom', { source: sourceLabel(t, evaluation) }),
    DIMENSIONS.flatMap((dimension) =>
      findingLines(
        dimensionLabel(t, dimension),
        findings.filter((finding) => finding.dimension === dimension),
        { withFix: true },
      ),
    ),
  );
}

/** A complete evaluation of the live skill goes into its manifest, with consent like any other change. */
async function record({ ctx, flags }: Invocation, edition: Edition, evaluation: Evaluation): Promise<void> {
  const plan =
    edition.history && isCurrent(edition) && !flags.dryRun && planEvaluation(ctx, edition.history, evaluation);
  if (!plan) return;
  const names = { name: plan.subject.name, to: versionLabel(t, plan.to.version) };
  const question = t('cli.askConfirm', { action: t('common.title.skill.evaluate', names) });
  if (!flags.yes && !(canAsk(flags) && (await askYesOrNo(question)))) return printAside(t('cli.notRecorded'));
  await confirm(ctx, storePlan(ctx, plan).id, flags.reason);
  if (!flags.json) print('', `✓ ${t('common.done.skill.evaluate', names)}`);
}

export async function scoreAll(ctx: Context, projects: Project[]): Promise<Record<string, SkillScore>> {
  const scores: Record<string, SkillScore> = {};
  for (const project of projects) {
    const { results, problems } = await surveySkills(ctx, await readCatalog(ctx, project));
    warn(Object.values(problems));
    Object.assign(scores, results);
  }
  return scores;
}
