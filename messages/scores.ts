import type { ScoreChange } from '@/lib/scoring/comparison';
import { type Dimension, idOf } from '@/lib/scoring/dimensions';
import type { Rating } from '@/lib/scoring/evaluation';
import type { Finding } from '@/lib/scoring/finding';
import type { Trace } from '@/lib/skills/review/compare';
import type { Translate } from '.';
import { labelled, listOf } from './labels';

// The words for scores that the dashboard, the command line and Markdown share.

export function dimensionLabel(t: Translate, dimension: Dimension): string {
  return `${idOf(dimension)} ${t(`common.dimension.${dimension}`)}`;
}

export function sourceLabel(t: Translate, { source, model }: Pick<Rating, 'source' | 'model'>): string {
  return source === 'manifest' && model
    ? t('common.scoredBy.recorded', { model })
    : t(`common.scoredBy.${source}`, { model: model ?? '' });
}

export function deltaLabel(delta: number | null, significant = false): string {
  if (delta === null) return '';
  return `${delta > 0 ? '↑ +' : delta < 0 ? '↓ ' : '→ '}${delta}${significant ? ' *' : ''}`;
}

export function describeFinding(
  t: Translate,
  { rule, params }: Pick<Finding, 'rule' | 'params'>,
): { message: string; fix: string } {
  return { message: t(`findings.${rule}.message`, params), fix: t(`findings.${rule}.fix`, params) };
}

export function placeOf({ file, line }: Pick<Finding, 'file' | 'line'>): string {
  return `${file}:${line}`;
}

/** The overall score and the dimensions that moved, on one line. */
export function scoreSummary(t: Translate, scores: ScoreChange): string {
  const moved = scores.dimensions
    .filter(({ delta }) => delta)
    .map(({ dimension, delta, significant }) => `${dimensionLabel(t, dimension)} ${deltaLabel(delta, significant)}`);
  const { a, b } = scores.overall;
  return [t('common.scoreChange', { a, b, source: sourceLabel(t, scores) }), ...moved].join(' · ');
}

/** The header, then D1 to D6, Overall and Verdict. */
export function scoreRows(
  t: Translate,
  { dimensions, overall, verdict }: ScoreChange,
  labels: [string, string],
): string[][] {
  const cell = (score: number | null): string => (score === null ? t('common.needsModel') : String(score));
  return [
    [t('common.column.dimension'), ...labels, t('common.column.delta')],
    ...dimensions.map(({ dimension, a, b, delta, significant }) => [
      dimensionLabel(t, dimension),
      cell(a),
      cell(b),
      deltaLabel(delta, significant),
    ]),
    [t('common.overall'), cell(overall.a), cell(overall.b), deltaLabel(overall.delta)],
    [t('common.column.verdict'), verdict.a, verdict.b, ''],
  ];
}

export function directionSentence(t: Translate, { direction, from, points, reversed }: Trace): string {
  const last = points.at(-1) ?? from;
  const sentence = t(`common.trajectory.${direction}`, {
    a: from.overall,
    from: from.version,
    b: last.overall,
    to: last.version,
  });
  return reversed ? `${sentence} ${t('common.trajectory.reversed')}` : sentence;
}

export function nextSentence(t: Translate, { next }: Trace): string {
  if (!next) return t('common.trajectory.nothingNext');
  return t(`common.trajectory.why.${next.why}`, { ...next, dimension: dimensionLabel(t, next.dimension) });
}

export function trajectoryLines(t: Translate, trajectory: Trace): string[] {
  const groups = (['improved', 'stagnated', 'regressed'] as const).filter((group) => trajectory[group].length > 0);
  return [
    labelled(t, t(`common.trajectory.direction.${trajectory.direction}`), directionSentence(t, trajectory)),
    ...groups.map((group) =>
      labelled(
        t,
        t(`common.trajectory.${group}`),
        listOf(
          t,
          trajectory[group].map((each) => dimensionLabel(t, each)),
        ),
      ),
    ),
    labelled(t, t('common.trajectory.next'), nextSentence(t, trajectory)),
  ];
}
