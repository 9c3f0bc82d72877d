import { selectEntries, selectOfOperations } from '@/db/queries/audit';
import { selectChains } from '@/db/queries/audit-chains';
import { selectOperation } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError, type Notice } from '../errors';
import { whoAndWhy } from '../operations/attempt';
import { withLock } from '../operations/lock';
import { isServerWide } from '../operations/rights';
import { listProjects, requireProject } from '../projects/registry';
import { reachesServer } from '../projects/roles';
import { appendEntry } from './append';
import { type Chain, describeChain } from './chains';
import { type Details, NOTE, REVIEW } from './entry';
import { type BareEntry, detailsIn, type Entry, isSelfReview, readRows, remarksOn, withSequels } from './read';

export interface EntryDetail {
  entry: Entry;
  chain: Chain;
  /** The warnings in full, which only the machine that made the entry has. */
  warnings: Notice[] | null;
  rescued: Details['rescued'];
  undo: BareEntry | null;
  /** The entry that this one undoes, or is a note about. */
  earlier: BareEntry | null;
  /** Notes and marks, oldest first. */
  remarks: (BareEntry & { selfReview: boolean })[];
}

export function entryDetail(ctx: Context, id: number): EntryDetail {
  const projectIds = listProjects(ctx).map((project) => project.id);
  const chains = new Map(selectChains(ctx.db, projectIds).map((chain) => [chain.id, chain]));
  const rows = selectEntries(ctx.db, [id]);
  const [row] = rows;
  const [entry] = withSequels(ctx, chains, readRows(ctx, chains, rows));
  const chain = entry && chains.get(entry.chainId);
  if (!row || !entry || !chain) throw new BackstepError('entry-not-found');
  const { warnings, rescued } = detailsIn(row);
  const plan = reachesServer(ctx) ? undefined : selectOperation(ctx.db, entry.operation)?.plan;
  const mayReadWarnings = reachesServer(ctx) || (plan && !isServerWide(plan));
  const undone = readRows(ctx, chains, selectOfOperations(ctx.db, entry.undoes ? [entry.undoes] : [])).find(
    (each) => each.chainId === entry.chainId && each.outcome === 'done' && !each.about,
  );
  return {
    entry,
    chain: describeChain(chain),
    warnings: (mayReadWarnings && warnings) || null,
    rescued: rescued ?? [],
    undo: readRows(ctx, chains, selectEntries(ctx.db, entry.undoneBy ? [entry.undoneBy] : []))[0] ?? null,
    earlier: entry.target ?? undone ?? null,
    remarks: (remarksOn(ctx, chains, [entry]).get(entry.hash) ?? []).map((remark) => ({
      ...remark,
      selfReview: isSelfReview(chains, remark, entry),
    })),
  };
}

/** Adds a note about an entry, or marks it as reviewed, as a new entry in this machine's chain for its project. */
export async function remarkOn(ctx: Context, id: number, kind: 'note' | 'review', text?: string): Promise<void> {
  const { projectId, subject, operation, hash, about } = entryDetail(ctx, id).entry;
  if (about) throw new BackstepError('entry-is-note');
  const who = await whoAndWhy(ctx, requireProject(ctx, projectId), text);
  if (kind === 'note' && !who.reason) throw new BackstepError('note-empty');
  const action = kind === 'note' ? NOTE : REVIEW;
  await withLock(ctx, (locked) => {
    const time = new Date(ctx.now()).toISOString();
    const event = { time, ...who, action, subject, from: null, to: null, outcome: 'done' as const };
    appendEntry(locked, projectId, { ...event, operation, about: hash }, {});
  });
}
