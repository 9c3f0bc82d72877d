import type { Context } from '../../context';
import { type Notice, noticeOf } from '../../errors';
import { passesGate } from '../../scoring/dimensions';
import { type Rating, ratingOf, type ScoreSource } from '../../scoring/evaluation';
import type { Specimen } from '../../scoring/specimen';
import type { SkillHistory } from '../history';
import { liveReader } from '../lives';
import { reusing } from '../reuse';
import type { Catalog } from '../skill';
import { currentEdition, liveSpecimen, versionEditions } from './edition';
import { ratingsOf } from './pair';
import { openScorer } from './scorer';

// Scores of many things at once. Given a budget, a survey stops early, and asking again goes on from there.

export interface Survey<T> {
  /** By id. */
  results: Record<string, T>;
  problems: Record<string, Notice>;
  pending: number;
}

export type SkillScore = Pick<Rating, 'overall' | 'verdict'> & { passesGate: boolean };

/** Every skill as it is now, by the built-in checks. */
export function surveySkills(ctx: Context, catalog: Catalog, budget?: number): Promise<Survey<SkillScore>> {
  return reusing(
    ctx,
    `survey ${catalog.project.id} ${ctx.viewer ? 'shared' : 'own'}`,
    () => surveyAfresh(ctx, catalog, budget),
    ({ pending, problems }) => pending + Object.keys(problems).length === 0,
    [catalog],
  );
}

async function surveyAfresh(ctx: Context, catalog: Catalog, budget?: number): Promise<Survey<SkillScore>> {
  const started = performance.now();
  const skills = catalog.skills.filter((skill) => skill.modifiedAt !== null);
  const [scorer, liveOf] = await Promise.all([openScorer(ctx, catalog), liveReader(ctx, skills)]);
  const problems: Record<string, Notice> = {};
  const specimens = skills.flatMap((skill): (Specimen & { id: string })[] => {
    const live = liveOf(skill);
    if (live.problem) problems[skill.id] = live.problem;
    return live.problem ? [] : [{ ...liveSpecimen(skill, live), folder: skill.name, id: skill.id }];
  });
  const checked = await scorer.checkAll(specimens, {
    // Each round lists every folder again, so a round is long enough to make that worth it.
    ...(budget && { budget: Math.max(budget, 3 * (performance.now() - started)) }),
    onError: ({ id }, error) => Object.assign(problems, { [id]: noticeOf(error) }),
  });
  const results = [...checked].map(([{ id }, { overall, verdict, findings }]) => [
    id,
    { overall, verdict, passesGate: passesGate(findings) },
  ]);
  return {
    results: Object.fromEntries(results),
    problems,
    pending: skills.length - checked.size - Object.keys(problems).length,
  };
}

export type VersionRatings = Record<Exclude<ScoreSource, 'checks'>, Rating | null> & { checks: Rating };

/** Every version of a skill, newest first, and `current` for changes that none holds. */
export async function surveyVersions(
  ctx: Context,
  history: SkillHistory,
  budget?: number,
): Promise<Survey<VersionRatings>> {
  const scorer = await openScorer(ctx, history.catalog);
  const versions = history.rows.flatMap(({ version }) => (version.problem ? [] : [version])).reverse();
  const unsaved = !history.current && history.live.tree.length > 0;
  const editions = [...(unsaved ? [currentEdition(history)] : []), ...versionEditions(ctx, history, versions)];
  const problems: Record<string, Notice> = {};
  const checked = await scorer.checkAll(editions, {
    ...(budget && { budget }),
    onError: ({ label }, error) => Object.assign(problems, { [label]: noticeOf(error) }),
  });
  const results = [...checked].map(([edition, checks]): [string, VersionRatings] => {
    const { manifest, model } = ratingsOf(scorer, edition, checks, [history]);
    return [edition.label, { manifest, model: model && ratingOf(model), checks: ratingOf(checks) }];
  });
  return {
    results: Object.fromEntries(results),
    problems,
    pending: editions.length - checked.size - Object.keys(problems).length,
  };
}
