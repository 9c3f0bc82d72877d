import type { Context } from '../../context';
import { type Notice, notice } from '../../errors';

import { compareFindings, compareRatings, type FindingChange, type ScoreChange } from '../../scoring/comparison';
import { type Dimension, passesGate, weakestOf } from '../../scoring/dimensions';
import { type Evaluation, type Rating, type ScoreSource, sameEvaluator } from '../../scoring/evaluation';
import { type Point, type Trajectory, trajectoryOf } from '../../scoring/trajectory';
import type { SkillHistory } from '../history';
import { sideOf } from '../plans/base';
import { previouslyActive } from '../timeline';
import { borrowing, type Edition, isCurrent, versionEditions } from './edition';
import { type Ratings, ratePair, ratingsBy, ratingsOf } from './pair';
import type { Scorer } from './scorer';

export interface EditionFacts extends Pick<Edition, 'ref' | 'name' | 'label'> {
  skill: string | null;
  time: number | null;
  note: string | null;
  /** It is what the skill holds now. */
  current: boolean;
}

export interface ComparedSide extends EditionFacts {
  passesGate: boolean;
  /** The manifest's total for this content. */
  stored: { score: number; verdict: string | null; model: string | null } | null;
  /** A model's words on each dimension. */
  reasons: Record<Dimension, string> | null;
}

export interface Trace extends Trajectory {
  /** The second side is the earlier, so this runs against the table. */
  reversed: boolean;
}

export interface Comparison {
  a: ComparedSide;
  b: ComparedSide;
  scores: ScoreChange;
  /** The evaluators that `scores` could be from. */
  sources: ScoreSource[];
  findings: FindingChange[];
  /** Null for two different skills. */
  trajectory: Trace | null;
  weaker: 'a' | 'b';
  /** False where no evaluator at hand finds a point for the weaker to gain. */
  improvable: boolean;
  /** Where a rollback of the skill would go. */
  rollback: { skill: string; to: string } | null;
  notices: Notice[];
}

const VERSIONS_AROUND = 2;
const MOST_BETWEEN = 8;

export function factsOfEdition(edition: Edition): EditionFacts {
  const { ref, name, label, history, version } = edition;
  const side = history && version && sideOf(history, version);
  return {
    ref,
    name,
    label,
    skill: history?.skill.id ?? null,
    time: side?.time ?? history?.skill.modifiedAt ?? null,
    note: side?.note ?? null,
    current: isCurrent(edition),
  };
}

export function differentSkills({ history: a }: Edition, { history: b }: Edition): Notice | null {
  return a && b && a.skill.id !== b.skill.id ? notice('different-skills', { a: a.skill.name, b: b.skill.name }) : null;
}

/** A side that is only a main file is set among the other side's files, so that the two differ in nothing else. */
export function alike(a: Edition, b: Edition): [Edition, Edition] {
  if (a.whole === b.whole || differentSkills(a, b)) return [a, b];
  return a.whole ? [a, borrowing(b, a)] : [borrowing(a, b), b];
}

/** `a` and `b` are `alike`. A `wanted` evaluator that has not scored both gives way to one that has. */
export async function compare(
  ctx: Context,
  scorer: Scorer,
  a: Edition,
  b: Edition,
  wanted?: string,
): Promise<Comparison> {
  const pair = await ratePair(scorer, a, b, [a.history, b.history]);
  const source = pair.sources.find((each) => each === wanted) ?? pair.sources[0];
  const [first, second] = ratingsBy(pair, source);
  const seenBy = (ratings: Ratings): Evaluation => (source === 'model' && ratings.model) || ratings.checks;
  const describe = (edition: Edition, ratings: Ratings): ComparedSide => {
    const { score, verdict = null, evaluator = null } = ratings.stored?.facts ?? {};
    return {
      ...factsOfEdition(edition),
      passesGate: passesGate(seenBy(ratings).findings),
      stored: score === undefined ? null : { score, verdict, model: evaluator },
      reasons: seenBy(ratings).judgement?.reasons ?? null,
    };
  };
  const sides = { a: describe(a, pair.a), b: describe(b, pair.b) };
  const weaker = weakerOf(sides.a, sides.b, first.overall - second.overall);
  const { checks, model } = pair[weaker];
  const history = b.history ?? a.history;
  const to = history && previouslyActive(history);
  const standing = (edition: Edition, rating: Rating, ratings: Ratings): Standing => ({
    edition,
    rating,
    evaluation: seenBy(ratings),
  });
  const lone = [a, b].find((edition) => !edition.whole);
  return {
    ...sides,
    scores: compareRatings(first, second),
    sources: pair.sources,
    findings: compareFindings(seenBy(pair.a).findings, seenBy(pair.b).findings),
    trajectory: differentSkills(a, b)
      ? null
      : await trace(ctx, scorer, standing(a, first, pair.a), standing(b, second, pair.b)),
    weaker,
    improvable: weakestOf(checks.scores) !== null || (scorer.model !== null && model?.overall !== 100),
    rollback: history && to ? { skill: history.skill.id, to } : null,
    notices: [
      ...[a, b].flatMap(({ version }) => version?.warning ?? []),
      ...(lone && a.tree.length + b.tree.length > 2
        ? [notice('main-file-only', { version: lone.label, name: lone.entry })]
        : []),
    ],
  };
}

/** By the gate, then the scores shown, then one evaluator's stored totals. Of two equals it is the live one, or else `b`. */
function weakerOf(a: ComparedSide, b: ComparedSide, lead: number): 'a' | 'b' {
  const stored = a.stored && b.stored && a.stored.model === b.stored.model ? a.stored.score - b.stored.score : 0;
  const gate = Number(a.passesGate) - Number(b.passesGate);
  return (gate || lead || stored || Number(b.current) - Number(a.current)) < 0 ? 'a' : 'b';
}

interface Standing {
  edition: Edition;
  rating: Rating;
  evaluation: Evaluation;
}

/** What the skill holds now comes last, even if it is an old version that a rollback brought back. */
function inOrderOfTime({ rows, current }: SkillHistory): SkillHistory['rows'] {
  return current ? [...rows.filter((row) => row !== current), current] : rows;
}

/** Changes that no version holds come after every row. A revision that is not on the timeline has no place. */
function placeOf({ history, version }: Edition): number {
  if (!history) return -1;
  return version ? inOrderOfTime(history).findIndex((row) => row.members.includes(version)) : history.rows.length;
}

async function trace(ctx: Context, scorer: Scorer, a: Standing, b: Standing): Promise<Trace> {
  const placed = placeOf(a.edition) >= 0 && placeOf(b.edition) >= 0;
  const [earlier, later] = placed && placeOf(a.edition) > placeOf(b.edition) ? [b, a] : [a, b];
  const pointOf = ({ edition, rating }: Standing): Point => ({ version: edition.label, rating });
  const [first, last, from, to] = [pointOf(earlier), pointOf(later), placeOf(earlier.edition), placeOf(later.edition)];
  const { history } = later.edition;
  const others = placed && history ? await pointsAround(ctx, scorer, history, from, to, later.rating) : [];
  const within = (low: number, high: number): Point[] => others.filter(({ at }) => at > low && at < high);
  const points = [...within(-1, from), first, ...within(from, to), last, ...within(to, Number.POSITIVE_INFINITY)];
  const subject = isCurrent(a.edition) && !isCurrent(b.edition) ? a : b;
  return {
    ...trajectoryOf(points, first, last, subject.evaluation.findings, subject === later ? last : first),
    reversed: earlier === b,
  };
}

/** The versions between two rows, thinned evenly, and a few on either side, as far as this evaluator has scored them. */
async function pointsAround(
  ctx: Context,
  scorer: Scorer,
  history: SkillHistory,
  from: number,
  to: number,
  like: Rating,
): Promise<(Point & { at: number })[]> {
  const usable = inOrderOfTime(history)
    .map((row, at) => ({ ...row, at }))
    .filter(({ version }) => !version.problem)
    .filter(({ members }) => like.source !== 'manifest' || members.some(({ facts }) => facts.dimensionScores));
  const between = usable.filter(({ at }) => at > from && at < to);
  const chosen = [
    ...usable.filter(({ at }) => at < from).slice(-VERSIONS_AROUND),
    ...between.filter((_, place) => place % Math.ceil(between.length / MOST_BETWEEN) === 0),
    ...usable.filter(({ at }) => at > to).slice(0, VERSIONS_AROUND),
  ];
  const editions = versionEditions(
    ctx,
    history,
    chosen.map(({ version }) => version),
  );
  const checked = await scorer.checkAll(editions, { onError: () => undefined });
  return [...checked].flatMap(([edition, checks]) => {
    const rating = ratingsOf(scorer, edition, checks, [history])[like.source];
    return rating && sameEvaluator(rating, like) ? [{ version: edition.label, rating, at: placeOf(edition) }] : [];
  });
}
