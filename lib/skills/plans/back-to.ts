import type { Context } from '../../context';
import type { Version } from '../../history/version';
import type { Plan } from '../../operations/plan';
import type { SkillHistory } from '../history';
import { emptyPlan, saveLive } from './base';
import { planReplacement } from './replace';
import { planRollbackTo } from './rollback';

/** Makes a skill what it was: a version, or with null, not there. */
export async function planBackTo(ctx: Context, history: SkillHistory, then: Version | null): Promise<Plan> {
  if (then) return planRollbackTo(ctx, history, then);
  const { skill, live } = history;
  const draft = emptyPlan(history, `${skill.kind}.rollback`);
  if (live.problem) return { ...draft, checks: [{ level: 'blocking', ...live.problem }] };
  saveLive(ctx, history, live.tree);
  // What the main file of a shared folder refers to may be older than it, and may serve others.
  const result = skill.shared ? live.tree.filter(({ name }) => name !== skill.entry) : [];
  return planReplacement(ctx, history, draft, { result, facts: {} });
}
