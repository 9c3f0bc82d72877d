import type { VersionFacts } from '../history/version';
import type { Inspection } from './checks/inspect';
import type { Overlap } from './checks/overlap';
import { DIMENSIONS, idOf, overallScore, type Scores, scoreFrom, verdictFor } from './dimensions';
import type { Finding } from './finding';
import type { Judgement } from './model/judge';

export const SOURCES = ['manifest', 'model', 'checks'] as const;

export type ScoreSource = (typeof SOURCES)[number];

/** Scores, and who gave them. Only those of one evaluator are ever set against each other. */
export interface Rating {
  source: ScoreSource;
  /** The model's name, where one is known. */
  model: string | null;
  scores: Scores;
  overall: number;
  verdict: string;
}

export interface Evaluation extends Rating, Overlap, Pick<Inspection, 'skillType' | 'triggerType'> {
  judgement: Judgement | null;
}

export function byChecks({ skillType, triggerType, ...inspection }: Inspection, overlap: Overlap): Evaluation {
  const findings = [...inspection.findings, ...overlap.findings];
  const scores = DIMENSIONS.map((dimension) => (dimension === 'comparative' ? null : scoreFrom(findings, dimension)));
  const overall = overallScore(scores);
  const verdict = `${verdictFor(overall, findings)} (partial)`;
  const { similar } = overlap;
  return {
    source: 'checks',
    model: null,
    scores,
    overall,
    verdict,
    findings,
    similar,
    skillType,
    triggerType,
    judgement: null,
  };
}

/** Security is always counted from findings, the checks' among them: a model can add one, and clear none. */
export function byModel(checked: Evaluation, judgement: Judgement, model: string): Evaluation {
  const isRepeat = (finding: Finding): boolean =>
    finding.dimension === 'security' &&
    checked.findings.some(
      ({ severity, file, line }) => severity === finding.severity && file === finding.file && line === finding.line,
    );
  const findings = [...checked.findings, ...judgement.findings.filter((finding) => !isRepeat(finding))];
  const scores = DIMENSIONS.map((dimension) =>
    dimension === 'security' ? scoreFrom(findings, dimension) : judgement.scores[dimension],
  );
  const overall = overallScore(scores);
  const verdict = verdictFor(overall, findings);
  return { ...checked, source: 'model', model, scores, overall, verdict, findings, judgement };
}

/** A manifest's scores as they are stored, if it has all six. */
export function storedRating({ dimensionScores, score, verdict, evaluator }: VersionFacts): Rating | null {
  const scores = DIMENSIONS.map((dimension) => dimensionScores?.[idOf(dimension)] ?? null);
  if (scores.includes(null)) return null;
  const overall = score ?? overallScore(scores);
  return { source: 'manifest', model: evaluator ?? null, scores, overall, verdict: verdict ?? verdictFor(overall) };
}

export function ratingOf({ source, model, scores, overall, verdict }: Rating): Rating {
  return { source, model, scores, overall, verdict };
}

export function sameEvaluator(a: Pick<Rating, 'source' | 'model'>, b: Pick<Rating, 'source' | 'model'>): boolean {
  return a.source === b.source && a.model === b.model;
}

/** What a manifest records of an evaluation. Only a complete one is ever written there. */
export function factsFrom({ scores, overall, verdict, model }: Rating): VersionFacts {
  if (scores.includes(null)) return {};
  const dimensionScores = Object.fromEntries(DIMENSIONS.map((dimension, at) => [idOf(dimension), scores[at] ?? 0]));
  return { score: overall, verdict, dimensionScores, evaluator: model ?? undefined };
}
