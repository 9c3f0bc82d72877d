import { digestOf } from '../../history/tree';
import type { Version } from '../../history/version';
import {
  type Evaluation,
  type Rating,
  type ScoreSource,
  SOURCES,
  sameEvaluator,
  storedRating,
} from '../../scoring/evaluation';
import type { Specimen } from '../../scoring/specimen';
import type { SkillHistory } from '../history';
import { type Scorer, scoredVersion } from './scorer';

/** Everything that is known of one content's quality without asking a model. */
export interface Ratings {
  manifest: Rating | null;
  model: Evaluation | null;
  checks: Evaluation;
  /** The manifest version with its scores, even if they are only a total. */
  stored: Version | undefined;
}

export interface Rated extends Specimen {
  version?: Version | null;
}

/** `histories` are those whose manifests may have scored this content. */
export function ratingsOf(
  scorer: Scorer,
  specimen: Rated,
  checks: Evaluation,
  histories: (SkillHistory | null)[],
): Ratings {
  const stored =
    histories.map((history) => history && scoredVersion(history, specimen, specimen.version)).find(Boolean) ??
    undefined;
  return {
    manifest: stored ? storedRating(stored.facts) : null,
    model: scorer.recall(specimen, checks),
    checks,
    stored,
  };
}

export interface Pair {
  a: Ratings;
  b: Ratings;
  /** The evaluators that have scored both, the best informed first. */
  sources: [ScoreSource, ...ScoreSource[]];
}

export async function ratePair(
  scorer: Scorer,
  first: Rated,
  second: Rated,
  histories: (SkillHistory | null)[],
): Promise<Pair> {
  const checked = await scorer.checkAll([first, second]);
  const a = ratingsOf(scorer, first, checked.get(first) as Evaluation, histories);
  const b = ratingsOf(scorer, second, checked.get(second) as Evaluation, histories.toReversed());
  // One stored score for two different folders would hide the very change that is being looked at.
  const blind = a.stored === b.stored && digestOf(first.tree) !== digestOf(second.tree);
  const sources = SOURCES.filter((source) => {
    const [x, y] = [a[source], b[source]];
    return x && y && sameEvaluator(x, y) && !(blind && source === 'manifest');
  });
  return { a, b, sources: sources as Pair['sources'] };
}

export function ratingsBy({ a, b }: Pair, source: ScoreSource): [Rating, Rating] {
  return [a[source] ?? a.checks, b[source] ?? b.checks];
}
