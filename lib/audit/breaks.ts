import { transaction } from '@/db/open';
import { type ChainRow, openChain, updateChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import type { Notice } from '../errors';

/** Keeps the first break of each kind for good, so that repairing a chain does not clear its record. */
export function addBreak(ctx: Context, { projectId, source, name }: ChainRow, problem: Notice): void {
  transaction(ctx.db, () => {
    const { id, breaks } = openChain(ctx.db, projectId, source, name);
    if (!breaks.some(({ code }) => code === problem.code))
      updateChain(ctx.db, id, { breaks: [...breaks, { ...problem, time: ctx.now() }] });
  });
}
