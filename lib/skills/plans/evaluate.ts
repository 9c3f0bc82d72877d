import type { Context } from '../../context';
import type { Plan } from '../../operations/plan';
import { factsFrom, type Rating } from '../../scoring/evaluation';
import type { SkillHistory } from '../history';
import { snapshotOfLive } from '../timeline';
import { emptyPlan, guardsFor, saveLive } from './base';
import { openLedger } from './ledger';

/**
 * Records a complete evaluation of the live skill in its manifest, as a new version unless one holds the folder as it is.
 * Null where there is nothing to record: stored scores are never replaced.
 */
export function planEvaluation(ctx: Context, history: SkillHistory, rating: Rating): Plan | null {
  const facts = factsFrom(rating);
  const ledger = openLedger(ctx, history);
  const hasScores = history.current?.members.some(
    ({ facts: known }) => known.score !== undefined || known.verdict || known.dimensionScores,
  );
  if (facts.score === undefined || ledger.problem || hasScores) return null;

  saveLive(ctx, history, history.live.tree);
  const whole = snapshotOfLive(history);
  const existing = history.recorded.written.find(({ version }) => version.id === whole)?.name;
  const version = existing ?? ledger.add(history.live.tree, facts);
  const { first, last, saves } = ledger.close(version, existing ? { version, facts } : undefined);
  return {
    ...emptyPlan(history, 'skill.evaluate'),
    to: { version, score: rating.overall, verdict: rating.verdict },
    steps: [...first, ...last],
    guards: guardsFor(history, []),
    saves,
  };
}
