import { randomUUID } from 'node:crypto';
import { transaction } from '@/db/open';
import { type ChainRow, openChain, selectChains, updateChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { baseName, parentOf } from '../files/paths';
import { whoAndWhy } from '../operations/attempt';
import { withLock } from '../operations/lock';
import { requireProject } from '../projects/registry';
import { appendEntry } from './append';
import { checkChain } from './chains';

export function requireOpenBreak(ctx: Context, projectIds: string[], id: number): ChainRow {
  const chain = selectChains(ctx.db, projectIds).find((each) => each.id === id);
  if (!chain?.breaks.some(({ acknowledged }) => !acknowledged)) throw new BackstepError('no-open-break');
  return chain;
}

/** Records that someone has looked into a chain's breaks. They stay listed, and stop asking for attention. */
export async function acknowledgeBreaks(ctx: Context, chain: ChainRow, text: string): Promise<void> {
  const project = requireProject(ctx, chain.projectId);
  const who = await whoAndWhy(ctx, project, text);
  if (!who.reason) throw new BackstepError('note-empty');
  const acknowledged = { by: who.actor.name, note: who.reason };
  const current = (): ChainRow => openChain(ctx.db, project.id, chain.source, chain.name);
  const name = chain.source === 'own' ? project.name : (chain.signed?.owner.name ?? baseName(parentOf(chain.name)));
  const subject = { kind: 'chain', id: chain.source === 'teammate' ? chain.name : chain.source, name, path: '' };

  // What this check is the first to find has been shown to nobody, so it stays open.
  await checkChain(ctx, chain, true);
  const found = current().breaks.length;
  await withLock(ctx, (locked) => {
    const event = { time: new Date(ctx.now()).toISOString(), ...who, action: 'audit.acknowledge', subject };
    appendEntry(locked, project.id, { ...event, from: null, to: null, outcome: 'done', operation: randomUUID() }, {});
  });
  // An entry added to a log that was cut short shows the same break in another form: as a gap.
  if (chain.source === 'own') await checkChain(ctx, current(), true);
  transaction(ctx.db, () => {
    const breaks = current().breaks.map((each, at) =>
      at < chain.breaks.length || at >= found ? { acknowledged, ...each } : each,
    );
    updateChain(ctx.db, chain.id, { breaks });
  });
}
