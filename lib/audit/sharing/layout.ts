import type { Context } from '../../context';
import { type Notice, notice } from '../../errors';
import { type Exchange, readItems, readText, type TreeItem } from '../../git/exchange';
import { LIMITS, MB } from '../../limits';
import { type Head, readHead } from '../head';
import { fingerprintOf } from '../key';

// A shared chain is the commit at `refs/backstep/audit/<key's fingerprint>/<chain id>`. It holds `head.json` and
// `entries/000000.jsonl` onwards. The head is signed and names the tree `entries`, so the signature covers every byte.

export const REFS = 'refs/backstep/audit/';
export const CHAIN_NAME = /^[0-9a-f]{32}\/[0-9a-z]{1,32}$/;
export const HEAD_FILE = 'head.json';
export const ENTRIES_FOLDER = 'entries';
export const SEGMENT_ENTRIES = 500;

const HEAD_BYTES = 8192;

export function segmentName(index: number): string {
  return `${String(index).padStart(6, '0')}.jsonl`;
}

export interface SharedChain {
  head: Head;
  segments: TreeItem[];
}

/** What a fetched commit holds, if the key that its ref is named after has signed it. No name in it is used as a path. */
export async function openShared(
  ctx: Context,
  exchange: Exchange,
  name: string,
  commit: string,
): Promise<SharedChain | Notice> {
  const top = await readItems(ctx, exchange, commit);
  const file = top.find((item) => item.name === HEAD_FILE && item.type === 'blob' && item.size <= HEAD_BYTES);
  const found = file && readHead(await readText(ctx, exchange, file.oid));
  if (!found) return notice('chain-unreadable');
  const { head, genuine } = found;
  const key = fingerprintOf(head.key);
  if (!name.startsWith(key)) return notice('audit-other-key', { key });
  const tree = top.find((item) => item.name === ENTRIES_FOLDER && item.type === 'tree');
  if (!genuine || name !== `${key}/${head.chain}` || !tree || tree.oid !== head.entries) return notice('audit-forged');
  const segments = await readItems(ctx, exchange, tree.oid);
  if (segments.some((item) => item.type !== 'blob' || !/^\d{6}\.jsonl$/.test(item.name)))
    return notice('chain-unreadable');
  const total = segments.reduce((sum, { size }) => sum + size, 0);
  if (total > LIMITS.sharedChainBytes || segments.some(({ size }) => size > LIMITS.sharedSegmentBytes))
    return notice('chain-too-large', { file: LIMITS.sharedSegmentBytes / MB, total: LIMITS.sharedChainBytes / MB });
  return { head, segments };
}
