import type { Context } from '../../context';
import { notice } from '../../errors';
import { check, type Plan } from '../../operations/plan';
import type { SkillHistory } from '../history';
import { snapshotOfLive } from '../timeline';
import { emptyPlan, guardsFor, saveLive } from './base';
import { openLedger } from './ledger';

/** Records the whole folder as the manifest's next version. It only adds, so there is nothing to undo. */
export function planSnapshot(ctx: Context, history: SkillHistory): Plan {
  const { skill, live } = history;
  const draft = emptyPlan(history, 'skill.snapshot');
  const existing = snapshotOfLive(history);
  const blocker =
    live.problem ??
    (skill.modifiedAt === null
      ? notice('skill-deleted', { name: skill.name })
      : existing && notice('already-saved', { version: existing }));
  if (blocker) return { ...draft, checks: [{ level: 'blocking', ...blocker }] };

  saveLive(ctx, history, live.tree);
  const ledger = openLedger(ctx, history);
  const version = ledger.add(live.tree, {});
  const { first, last, saves } = ledger.close(version);
  return {
    ...draft,
    from: history.current ? draft.from : { version: null },
    to: { version },
    checks: [
      ...(ledger.problem ? [{ level: 'warning' as const, ...ledger.problem }] : []),
      check('passed', 'snapshot-holds', { count: live.tree.length }),
    ],
    kept: live.leftAlone,
    steps: [...first, ...last],
    guards: guardsFor(history, []),
    saves,
  };
}
