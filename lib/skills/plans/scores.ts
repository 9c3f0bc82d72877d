import type { Context } from '../../context';
import { noticeOf } from '../../errors';
import { type Tree, withSide } from '../../history/tree';
import { type Check, check, type Plan } from '../../operations/plan';
import { compareRatings } from '../../scoring/comparison';
import type { Finding } from '../../scoring/finding';
import type { SkillHistory } from '../history';
import { criticalIn } from '../review/critical';
import { currentEdition, fromStore } from '../review/edition';
import { type Rated, ratePair, ratingsBy } from '../review/pair';
import { openScorer } from '../review/scorer';

/** Adds what a plan does to the scores, and a warning if its result fails the security gate. Scoring never blocks it. */
export async function withScores(ctx: Context, history: SkillHistory, plan: Plan): Promise<Plan> {
  const result = withSide(plan.before, plan.changes, 'after');
  if (plan.changes.length === 0 || result.length === 0) return plan;
  try {
    const { skill, rows } = history;
    if (skill.alone)
      return { ...plan, checks: [...gateChecks(await criticalIn(ctx, skill.entry, result)), ...plan.checks] };
    const others = skill.modifiedAt === null ? [] : currentEdition(history).others;
    const specimen = (tree: Tree, id: string | null): Rated => {
      const version = rows.flatMap((row) => row.members).find((each) => each.id === id) ?? null;
      return { folder: skill.name, entry: skill.entry, tree, others, read: fromStore(ctx), version };
    };
    const after = specimen(result, plan.to.version);
    const before = plan.before.length > 0 ? specimen(plan.before, plan.from.version) : after;
    const pair = await ratePair(await openScorer(ctx, history.catalog), before, after, [history]);
    const scores = before === after ? {} : { scores: compareRatings(...ratingsBy(pair, pair.sources[0])) };
    return { ...plan, ...scores, checks: [...gateChecks((pair.b.model ?? pair.b.checks).findings), ...plan.checks] };
  } catch (error) {
    return {
      ...plan,
      checks: [...plan.checks, check('warning', 'not-scored'), { level: 'warning', ...noticeOf(error) }],
    };
  }
}

function gateChecks(findings: Finding[]): Check[] {
  const critical = findings.filter(({ severity }) => severity === 'critical');
  const places = critical.slice(0, 5).map(({ file, line }) => `${file}:${line}`);
  return critical.length > 0
    ? [check('warning', 'target-fails-gate', { count: critical.length, places: places.join(', ') })]
    : [];
}
