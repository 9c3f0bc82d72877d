import { DIMENSIONS, type Dimension, idOf, NOISE } from './dimensions';
import type { Rating } from './evaluation';
import type { Finding } from './finding';

export interface DimensionChange {
  id: string;
  dimension: Dimension;
  a: number | null;
  b: number | null;
  delta: number | null;
  significant: boolean;
}

/** Two ratings by one evaluator, side by side. */
export interface ScoreChange extends Pick<Rating, 'source' | 'model'> {
  dimensions: DimensionChange[];
  overall: { a: number; b: number; delta: number };
  verdict: { a: string; b: string };
}

export interface FindingChange extends Finding {
  /** One that went away has its place in the first side; the others have theirs in the second. */
  change: 'appeared' | 'gone' | 'stayed';
}

/** Stored scores can be fractions, whose differences floats get slightly wrong. */
export function difference(a: number, b: number): number {
  return Math.round((b - a) * 100) / 100;
}

export function compareRatings(first: Rating, second: Rating): ScoreChange {
  const dimensions = DIMENSIONS.map((dimension, at): DimensionChange => {
    const [a = null, b = null] = [first.scores[at], second.scores[at]];
    const delta = a === null || b === null ? null : difference(a, b);
    return { id: idOf(dimension), dimension, a, b, delta, significant: Math.abs(delta ?? 0) > NOISE };
  });
  return {
    source: second.source,
    model: second.model,
    dimensions,
    overall: { a: first.overall, b: second.overall, delta: difference(first.overall, second.overall) },
    verdict: { a: first.verdict, b: second.verdict },
  };
}

export function compareFindings(a: Finding[], b: Finding[]): FindingChange[] {
  const [before, after] = [new Set(a.map(({ key }) => key)), new Set(b.map(({ key }) => key))];
  const mark = (findings: Finding[], change: FindingChange['change']): FindingChange[] =>
    findings.map((finding) => ({ ...finding, change }));
  return [
    ...mark(
      b.filter(({ key }) => !before.has(key)),
      'appeared',
    ),
    ...mark(
      a.filter(({ key }) => !after.has(key)),
      'gone',
    ),
    ...mark(
      b.filter(({ key }) => before.has(key)),
      'stayed',
    ),
  ];
}

export function significantDrops({ dimensions }: ScoreChange): DimensionChange[] {
  return dimensions.filter(({ delta, significant }) => significant && (delta ?? 0) < 0);
}
