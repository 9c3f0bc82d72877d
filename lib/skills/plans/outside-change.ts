import type { Context } from '../../context';
import { digestOf, fileIn, type Tree } from '../../history/tree';
import type { Plan } from '../../operations/plan';
import type { SkillHistory } from '../history';
import { saveLive } from './base';
import { type Ledger, openLedger } from './ledger';

/**
 * Keeps a skill's manifest true while another plan makes `result` of its folder: what is there now is recorded if no
 * version holds it, `current_version` names what will be there, and SkillCompass's log says why.
 */
export function recordOutsideChange(
  ctx: Context,
  history: SkillHistory,
  result: Tree,
  plan: Plan,
): ReturnType<Ledger['close']> {
  const { skill, live } = history;
  const ledger = openLedger(ctx, history);
  if (live.problem || ledger.problem || digestOf(result) === digestOf(live.tree))
    return { first: [], last: [], saves: [] };
  saveLive(ctx, history, live.tree);
  const recorded = history.rows.some(
    (row) => row.matches && row.members.some((version) => version.source === 'manifest'),
  );
  if (fileIn(live.tree, skill.entry) && !recorded) ledger.add(live.tree, { origin: 'safety' });
  const entry = fileIn(result, skill.entry);
  const current =
    entry && (ledger.holderOf(result, null) ?? ledger.add(result, { restoredFrom: plan.to.version ?? undefined }));
  const records = ledger.close(current);
  const [skillHash, span] = [entry?.hash ?? '', `from ${plan.from.version} to ${plan.to.version}`];
  const log = ledger.log(
    plan.action === 'checkpoint.rollback'
      ? { type: 'rollback', severity: 'WARN', skillHash, message: `The repository was rolled back ${span}` }
      : { type: 'undo', severity: 'INFO', skillHash, message: `The repository was changed ${span}` },
    { type: 'undo', severity: 'INFO', skillHash, message: `The repository's change ${span} was not completed` },
  );
  return { ...records, last: [...records.last, ...log.steps] };
}
