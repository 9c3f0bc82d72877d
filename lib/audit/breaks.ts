import { isDeepStrictEqual } from 'node:util';
import { transaction } from '@/db/open';
import { type ChainRow, openChain, updateChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import type { Code, Notice } from '../errors';

/** These are raised once each time that they happen. Any other is found anew by every check. */
const EVENTS: Code[] = ['chain-deleted', 'chain-shortened', 'chain-unreadable', 'chain-wound-back', 'audit-forged'];
export const MOST_BREAKS = 20;

/** Keeps a break for good, so that repairing a chain does not clear its record. */
export function addBreak(ctx: Context, { projectId, source, name }: ChainRow, problem: Notice): void {
  transaction(ctx.db, () => {
    const { id, breaks } = openChain(ctx.db, projectId, source, name);
    const alike = breaks.filter(({ code }) => code === problem.code);
    const open = alike.filter(({ acknowledged }) => !acknowledged);
    const known = EVENTS.includes(problem.code)
      ? open.length > 0
      : open.length >= MOST_BREAKS || alike.some(({ params }) => isDeepStrictEqual(params, problem.params));
    if (!known) updateChain(ctx.db, id, { breaks: [...breaks, { ...problem, time: ctx.now() }] });
  });
}

/** What someone did to the remote's copy casts no doubt on the entries here. */
export function isBroken({ breaks }: Pick<ChainRow, 'breaks'>): boolean {
  return breaks.some(({ code }) => code !== 'chain-wound-back');
}
