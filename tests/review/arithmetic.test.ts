import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { objectionsTo } from '@/lib/scoring/acceptance';
import { compareRatings } from '@/lib/scoring/comparison';
import { overallScore, verdictFor, weakestOf } from '@/lib/scoring/dimensions';
import { trajectoryOf } from '@/lib/scoring/trajectory';

const rating = (scores, findings = []) => ({
  source: 'manifest',
  model: null,
  scores,
  overall: overallScore(scores),
  verdict: '',
  findings,
});
const CRITICAL = [{ dimension: 'security', severity: 'critical' }];

it('rounds the weighted mean exactly, where floats would not', async () => {
  expect(overallScore([10, 9, 5, 9, 4, 3])).toBe(70);
  expect(overallScore([7, 6, 7, 4, 3, 7])).toBe(54);
  const vector = fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.property(vector, ([a, b, c, d, e, f]) => {
      const known = BigInt(10 * a + 15 * b + 20 * c + 30 * d + 10 * f);
      expect(overallScore([a, b, c, d, e, f])).toBe(Number((known + BigInt(15 * e) + 5n) / 10n));
      expect(overallScore([a, b, c, d, null, f])).toBe(Number((20n * known + 85n) / 170n));
    }),
    { numRuns: 2000 },
  );
});

it('lets a finding overrule a total', () => {
  expect([49, 50, 69, 70].map((overall) => verdictFor(overall))).toEqual(['FAIL', 'CAUTION', 'CAUTION', 'PASS']);
  expect(verdictFor(95, [{ severity: 'high' }])).toBe('CAUTION');
  expect(verdictFor(95, CRITICAL)).toBe('FAIL');
});

it('breaks ties for the weakest in a fixed order, and puts a failed gate first', () => {
  const scores = [5, 5, 5, 5, 5, 5];
  const order = [2, 3, 1, 0, 5, 4].map((at) => {
    const weakest = weakestOf(scores);
    scores[at] = 10;
    return weakest;
  });
  expect(order).toEqual(['security', 'functional', 'trigger', 'structure', 'uniqueness', 'comparative']);
  expect(weakestOf([10, 10, 10, 10, null, 10])).toBeNull();
  expect(weakestOf([1, 9, 9, 9, 9, 9], CRITICAL)).toBe('security');
});

it('marks a move of more than 2, either way, and keeps fractions exact', () => {
  const { dimensions } = compareRatings(rating([5, 5, 5, 5, 6.1, null]), rating([7, 8, 3, 2, 8.1, null]));
  expect(dimensions.map(({ delta, significant }) => [delta, significant])).toEqual([
    [2, false],
    [3, true],
    [-2, false],
    [-3, true],
    [2, false],
    [null, false],
  ]);
});

describe('a trajectory', () => {
  const trace = (...levels) => {
    const points = levels.map((level, at) => ({ version: `v${at}`, rating: rating([10, level, level, level, 4, 7]) }));
    return trajectoryOf(points, points.at(-2), points.at(-1), []);
  };

  it('is read from the versions around the two as well', () => {
    expect(trace(5, 8, 8)).toMatchObject({ direction: 'improving', improved: [], from: { version: 'v0' } });
    expect(trace(8, 8, 8).direction).toBe('flat');
    expect(trace(2, 9, 6, 7)).toMatchObject({
      direction: 'declining',
      improved: ['trigger', 'security', 'functional'],
      from: { version: 'v1' },
    });
  });

  it('says what to target and why', () => {
    expect(trace(5, 8, 8)).toMatchObject({
      next: { dimension: 'comparative', why: 'stuck', unchangedFor: 3, gain: 9 },
    });
    expect(trace(9, 3)).toMatchObject({
      stagnated: ['comparative', 'uniqueness'],
      next: { dimension: 'security', why: 'regressed', best: 9 },
    });
  });
});

it.each([
  ['rises', [6, 6, 6, 4, 6, 6], [], undefined, []],
  ['stands still', [9, 5, 9, 9, 9, 9], [], undefined, ['target-not-risen']],
  ['costs another dimension 3', [6, 9, 6, 3, 6, 6], [], undefined, ['dimension-drops']],
  ['fails the gate', [6, 9, 6, 6, 6, 6], CRITICAL, undefined, ['proposal-fails-gate']],
  ['is below the live skill', [6, 6, 6, 6, 6, 6], [], [7, 7, 7, 7, 7, 7], ['worse-than-live']],
  ['loses what the live skill gained', [9, 9, 6, 9, 9, 9], [], [6, 6, 10, 6, 6, 6], ['drops-from-live']],
])('judges a proposal that %s', (_, scores, findings, live, expected) => {
  const objections = objectionsTo(
    rating(scores, findings),
    rating([6, 5, 6, 6, 6, 6]),
    'trigger',
    live && rating(live),
  );
  expect(objections.map(({ code }) => code)).toEqual(expected);
});
