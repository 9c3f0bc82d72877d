import { maxOf } from '../collections';
import { compareRatings, difference } from './comparison';
import { DIMENSIONS, type Dimension, overallScore, passesGate, scoreIn, weakestOf } from './dimensions';
import type { Rating } from './evaluation';
import type { Finding } from './finding';

export interface Point {
  version: string;
  rating: Rating;
}

export interface Trajectory {
  /** From the earlier of the two to the later. A dimension at full marks in both is in none of these. */
  improved: Dimension[];
  stagnated: Dimension[];
  regressed: Dimension[];
  direction: 'improving' | 'flat' | 'declining';
  /** The overall scores that the direction was read from, oldest first. */
  points: { version: string; overall: number }[];
  /** The score that the latest is held against: the best before it if declining, else the first. */
  from: { version: string; overall: number };
  next: {
    /** The one of the two that it is for. */
    version: string;
    dimension: Dimension;
    why: 'gate' | 'regressed' | 'stuck' | 'weakest';
    score: number;
    /** Its best score among the points, and for how many of the last it has not moved. */
    best: number;
    unchangedFor: number;
    /** What full marks in it would add to the overall score. */
    gain: number;
  } | null;
}

/** Less than this, out of 100, is no movement. */
const LEAST_MOVE = 3;
const STUCK_AFTER = 3;

/** `points` are oldest first, all by one evaluator, and hold the other three. The next target is for `subject`, which has `findings`. */
export function trajectoryOf(
  points: Point[],
  earlier: Point,
  later: Point,
  findings: Finding[],
  subject = later,
): Trajectory {
  const { dimensions } = compareRatings(earlier.rating, later.rating);
  const where = (test: (delta: number, score: number) => boolean): Dimension[] =>
    dimensions.flatMap(({ dimension, delta, b }) => (delta !== null && test(delta, b ?? 0) ? [dimension] : []));
  const overalls = points.map(({ version, rating }) => ({ version, overall: rating.overall }));
  const last = (points.at(-1) ?? later).rating.overall;
  const peak = overalls.reduce((best, each) => (each.overall > best.overall ? each : best));
  const first = overalls[0] ?? peak;
  // A rise that has been lost again is a decline, however low the start was.
  const declining = difference(last, peak.overall) >= LEAST_MOVE;
  const rising = difference(first.overall, last) >= LEAST_MOVE;
  return {
    improved: where((delta) => delta > 0),
    stagnated: where((delta, score) => delta === 0 && score < 10),
    regressed: where((delta) => delta < 0),
    direction: declining ? 'declining' : rising ? 'improving' : 'flat',
    points: overalls,
    from: declining ? peak : first,
    next: nextTarget(points.slice(0, points.indexOf(subject) + 1), subject, findings),
  };
}

function nextTarget(points: Point[], { version, rating: { scores } }: Point, findings: Finding[]): Trajectory['next'] {
  const dimension = weakestOf(scores, findings);
  if (!dimension) return null;
  const score = scoreIn(scores, dimension) ?? 0;
  const past = points.map(({ rating }) => scoreIn(rating.scores, dimension) ?? 0);
  const best = maxOf(past);
  const unchangedFor = past.length - 1 - past.findLastIndex((each) => each !== score);
  const gain = overallScore(scores.with(DIMENSIONS.indexOf(dimension), 10)) - overallScore(scores);
  const history = best > score ? 'regressed' : unchangedFor >= STUCK_AFTER ? 'stuck' : 'weakest';
  return { version, dimension, why: passesGate(findings) ? history : 'gate', score, best, unchangedFor, gain };
}
