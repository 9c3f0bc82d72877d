import path from 'node:path';
import { openChain, selectChains, updateChain } from '@/db/queries/audit-chains';
import { foreignEvent, namer, storeReading } from '../audit/foreign';
import { HISTORY, HISTORY_SHOWN, readHistoryRecord } from '../checkpoints/autopilot/history';
import { subjectOf } from '../checkpoints/repository';
import { fromHistory, othersEvents } from '../checkpoints/rollbacks';
import type { Context } from '../context';
import { valueAt } from '../files/json';
import { realPathOf, stampOf, statOf } from '../files/read';
import type { Project } from '../projects/project';
import { textIn, timeIn } from '../skills/manifest/entry';

/** The rollbacks in this project's record in Autopilot's history.json, which has no chain to verify. */
export function gatherAutopilot(ctx: Context, project: Project): void {
  const file = realPathOf(path.join(ctx.home, HISTORY));
  const stat = file ? statOf(file) : undefined;
  const stamp = stat ? stampOf(stat) : 'absent';
  const known = selectChains(ctx.db, [project.id]).find(({ source }) => source === 'autopilot');
  if (known ? stamp && known.stamp === stamp : !stat) return;
  const { record, problem } = readHistoryRecord(ctx, project.root);
  const chain = openChain(ctx.db, project.id, 'autopilot', HISTORY_SHOWN);
  if (problem) {
    updateChain(ctx.db, chain.id, { stamp, remarks: [problem] });
    return;
  }

  const name = namer();
  const label = (phase: number | null): string | null => (phase === null ? null : `phase ${phase}`);
  const found = othersEvents(record, []).map((item, at) => {
    const { fromPhase, toPhase, reason, cost } = fromHistory(item, new Set());
    const time = timeIn(valueAt(item, ['timestamp']));
    const undoes = textIn(valueAt(item, ['undoes']));
    const event = foreignEvent(time, {
      action: undoes ? 'undo' : 'checkpoint.rollback',
      subject: subjectOf(project),
      from: label(fromPhase),
      to: label(toPhase),
      reason,
      cost: cost ?? undefined,
      undoes,
      operation: textIn(valueAt(item, ['operation'])) ?? name(time, fromPhase, toPhase),
    });
    return { seq: at + 1, event, mark: null };
  });
  storeReading(ctx, chain, { stamp, count: found.length, found });
}
