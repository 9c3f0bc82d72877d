import { DIMENSIONS, type Dimension, idOf, passesGate, scoreIn, weakestOf } from '@/lib/scoring/dimensions';
import type { Evaluation } from '@/lib/scoring/evaluation';
import type { Finding } from '@/lib/scoring/finding';
import { t } from '@/messages';
import { describeFinding, placeOf, sourceLabel } from '@/messages/scores';
import { version } from '../package.json';
import { isoTime } from './output';

const MOST_RECOMMENDATIONS = 10;

/** An evaluation in SkillCompass's result format. */
export function evalResult(name: string, path: string, evaluation: Evaluation, time: number): object {
  const { scores, findings, overall, verdict, skillType, model } = evaluation;
  const measured = DIMENSIONS.filter((dimension) => scoreIn(scores, dimension) !== null);
  const partial = measured.length < DIMENSIONS.length;
  const weakest = weakestOf(scores, findings);
  const urgent = findings.toSorted(
    (a, b) => Number(b.dimension === weakest) - Number(a.dimension === weakest) || b.cost - a.cost,
  );
  return {
    skill_name: name,
    skill_path: path,
    skill_type: skillType,
    partial,
    ...(partial && { evaluated_dimensions: measured.map(idOf) }),
    scores: Object.fromEntries(measured.map((dimension) => [dimension, dimensionResult(evaluation, dimension)])),
    overall_score: overall,
    verdict,
    weakest_dimension: weakest,
    recommendations: [...new Set(urgent.map((finding) => describeFinding(t, finding).fix))].slice(
      0,
      MOST_RECOMMENDATIONS,
    ),
    metadata: { evaluated_at: isoTime(time), evaluator_version: `backstep ${version}`, feedback_applied: false, model },
  };
}

function dimensionResult(evaluation: Evaluation, dimension: Dimension): object {
  const { scores, judgement, similar, triggerType } = evaluation;
  const findings = evaluation.findings.filter((finding) => finding.dimension === dimension);
  const details =
    judgement?.reasons[dimension] ??
    t('cli.evalDetails', { count: findings.length, source: sourceLabel(t, evaluation) });
  const common = { score: scoreIn(scores, dimension), max: 10, details };
  if (dimension === 'security') {
    const tools = ['backstep', 'secretlint', ...(evaluation.model ? [evaluation.model] : [])];
    return { ...common, pass: passesGate(findings), tools_used: tools, findings: findings.map(securityFinding) };
  }
  const issues = findings.map((finding) => ({
    category: finding.rule,
    severity: finding.severity,
    item: describeFinding(t, finding).message,
    location: placeOf(finding),
  }));
  const scenarios = judgement?.scenarios.map(({ name, withSkill, withoutSkill }) => ({
    name,
    with_skill: withSkill,
    without_skill: withoutSkill,
    improvement: withSkill - withoutSkill,
  }));
  const own: Partial<Record<Dimension, object>> = {
    trigger: { trigger_type: triggerType },
    comparative: { metadata: { delta: judgement?.delta, scenarios } },
    uniqueness: { similar_skills: similar.map(({ name, percent }) => ({ name, overlap_percentage: percent })) },
  };
  return { ...common, sub_scores: {}, issues, ...own[dimension] };
}

function securityFinding(finding: Finding): object {
  const { message, fix } = describeFinding(t, finding);
  const source = finding.rule === 'model' ? 'model' : 'backstep';
  return {
    check: finding.rule,
    severity: finding.severity,
    location: placeOf(finding),
    description: message,
    recommendation: fix,
    source,
  };
}
