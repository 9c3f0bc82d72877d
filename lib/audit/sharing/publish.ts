import { selectEntryHash } from '@/db/queries/audit';
import { type ChainRow, selectSharing } from '@/db/queries/audit-chains';
import type { Context } from '../../context';
import { notice } from '../../errors';
import { type Exchange, pushTree, type TreeItem, writeBlob, writeItems } from '../../git/exchange';
import type { Project } from '../../projects/project';
import { chainEnd } from '../append';
import { addBreak } from '../breaks';
import { checkedOwnChain, rowPages } from '../export';
import { type Head, headOf, signHead } from '../head';
import { linesOf } from '../lines';
import { ENTRIES_FOLDER, HEAD_FILE, openShared, REFS, SEGMENT_ENTRIES, segmentName } from './layout';

export type Published = Pick<Head, 'count' | 'time'>;

/** With nothing new, the head is signed again this often, so that a quiet machine can be told from a silent one. */
const HEARTBEAT_MS = 24 * 60 * 60 * 1000;

/**
 * Brings this machine's ref on the remote up to date. It starts from what the remote holds, not from a memory of what
 * was sent, so a push that was cut off or a ref that someone removed is made good, and nothing goes out twice.
 */
export async function publish(
  ctx: Context,
  project: Project,
  exchange: Exchange,
  name: string,
  seen: string | undefined,
): Promise<Published & { sent: number }> {
  const found = seen ? await openShared(ctx, exchange, name, seen) : undefined;
  const there = found && 'head' in found ? found : undefined;
  const chain = await checkedOwnChain(ctx, project);
  const [held, expected] = [there?.head.count ?? 0, selectSharing(ctx.db, project.id)?.published?.count ?? 0];
  if (held < expected) addBreak(ctx, chain, notice('chain-wound-back', { found: held, expected }));
  const continues =
    !there || there.head.count === 0 || selectEntryHash(ctx.db, chain.id, there.head.count) === there.head.hash;
  if (!continues) addBreak(ctx, chain, notice('audit-not-as-shared'));
  const current = await headOf(ctx, project, chain, chainEnd(ctx, chain));
  const head = { ...current, broken: current.broken || !continues };
  const same = there?.head.count === head.count && there.head.hash === head.hash && there.head.broken === head.broken;
  if (same && ctx.now() - Date.parse(there.head.time) < HEARTBEAT_MS)
    return { count: head.count, time: there.head.time, sent: 0 };

  const had = continues ? held : 0;
  const full = Math.floor(had / SEGMENT_ENTRIES);
  const kept = there?.segments.filter((segment) => segment.name < segmentName(full)) ?? [];
  const entries = await writeItems(ctx, exchange, [
    ...kept,
    ...(await writeSegments(ctx, exchange, chain, full, head)),
  ]);
  const tree = await writeItems(ctx, exchange, [
    { name: ENTRIES_FOLDER, type: 'tree', oid: entries },
    { name: HEAD_FILE, type: 'blob', oid: await writeBlob(ctx, exchange, await signHead(ctx, { ...head, entries })) },
  ]);
  const message = `Audit chain of ${head.count} entries`;
  await pushTree(ctx, exchange, { ref: REFS + name, seen, tree, message, email: head.owner.email ?? '' });
  return { count: head.count, time: head.time, sent: head.count - had };
}

async function writeSegments(
  ctx: Context,
  exchange: Exchange,
  chain: ChainRow,
  first: number,
  { count }: Head,
): Promise<TreeItem[]> {
  const segments: TreeItem[] = [];
  for (let at = first; at * SEGMENT_ENTRIES < count; at++) {
    const pages = rowPages(ctx, chain, at * SEGMENT_ENTRIES, Math.min((at + 1) * SEGMENT_ENTRIES, count));
    const oid = await writeBlob(ctx, exchange, [...pages].map(linesOf).join(''));
    segments.push({ name: segmentName(at), type: 'blob', oid });
  }
  return segments;
}
