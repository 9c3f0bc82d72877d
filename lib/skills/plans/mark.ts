import type { Context } from '../../context';
import { contentDigest } from '../../history/tree';
import { check, type Plan } from '../../operations/plan';
import { findVersion, type SkillHistory } from '../history';
import { emptyPlan, sideOf } from './base';

/** Marks a version's content known good, or takes the mark off. The operation is the mark, and its reason the note. */
export async function planMark(
  ctx: Context,
  history: SkillHistory,
  action: 'version.mark' | 'version.unmark',
  name: string,
): Promise<Plan> {
  const version = await findVersion(ctx, history, name);
  const digest = contentDigest(history.skill, version.tree);
  const params = { version: version.id };
  const marking = action === 'version.mark';
  return {
    ...emptyPlan(history, action),
    from: { version: version.id },
    to: sideOf(history, version),
    hashes: { before: digest, after: digest },
    checks: [
      ...(version.problem ? [{ level: 'blocking' as const, ...version.problem }] : []),
      marking || history.marks.has(digest)
        ? check('passed', marking ? 'good-is-kept' : 'mark-removed', params)
        : check('blocking', 'not-marked', params),
    ],
  };
}
