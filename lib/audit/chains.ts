import { type ChainRow, openChain, selectChains } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { EMPTY_ANCHOR } from './anchor';
import type { Head } from './head';
import { verifyFrom } from './verify';

export interface Chain
  extends Pick<
    ChainRow,
    'id' | 'projectId' | 'source' | 'name' | 'count' | 'head' | 'checkedAt' | 'breaks' | 'remarks'
  > {
  /** These four are for a teammate's chain. */
  key: string | null;
  owner: Head['owner'] | null;
  sharedAt: string | null;
  confirmed: boolean;
}

/** A chain up to this long is checked whole whenever it is asked about, which takes a few milliseconds. */
const SHORT = 2000;
const RECHECK_MS = 60 * 60 * 1000;

export function describeChain({ stamp: _, signed, confirmedAt, ...chain }: ChainRow): Chain {
  return {
    ...chain,
    key: chain.source === 'teammate' ? (chain.name.split('/')[0] ?? null) : null,
    owner: signed?.owner ?? null,
    sharedAt: signed?.time ?? null,
    confirmed: confirmedAt !== null,
  };
}

/** The projects' chains. Two clones of a repository fetch the same teammates, and each of those counts once. */
export function chainsIn(ctx: Context, projectIds: string[]): ChainRow[] {
  const all = selectChains(ctx.db, projectIds);
  const fullest = new Map(
    all
      .filter(({ source }) => source === 'teammate')
      .toSorted((a, b) => a.breaks.length - b.breaks.length || a.count - b.count)
      .map((chain) => [chain.name, chain]),
  );
  return all.filter((chain) => chain.source !== 'teammate' || fullest.get(chain.name) === chain);
}

/**
 * The integrity of every chain and log of these projects. Of a long chain, only the end and the new entries are
 * checked, unless `whole` is set or it was last checked whole over an hour ago.
 */
export async function checkChains(ctx: Context, projectIds: string[], { whole = false } = {}): Promise<Chain[]> {
  // A chain whose very row is gone must still meet its anchor.
  for (const id of projectIds) openChain(ctx.db, id, 'own');
  for (const chain of chainsIn(ctx, projectIds)) await checkChain(ctx, chain, whole);
  return chainsIn(ctx, projectIds)
    .filter(({ source }) => source !== 'git')
    .map(describeChain)
    .sort((a, b) => projectIds.indexOf(a.projectId) - projectIds.indexOf(b.projectId));
}

/** Whether what the database holds of a chain is sound now. Other tools' logs are checked as they are read. */
export async function checkChain(ctx: Context, chain: ChainRow, whole: boolean): Promise<boolean> {
  if (chain.source !== 'own' && chain.source !== 'teammate') return true;
  const due = whole || chain.count <= SHORT || ctx.now() - (chain.checkedAt ?? 0) > RECHECK_MS;
  return verifyFrom(ctx, chain, due ? EMPTY_ANCHOR : { count: chain.count, head: chain.head });
}
