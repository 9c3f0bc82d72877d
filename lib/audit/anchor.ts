import path from 'node:path';
import type { Context } from '../context';
import { readRegularFile } from '../files/read';
import { replaceFile, syncFolder } from '../files/write';

/** A chain's length and last hash, kept outside the database: a chain alone cannot show that its end was cut off. */
export interface Anchor {
  count: number;
  head: string;
}

export const EMPTY_ANCHOR: Anchor = { count: 0, head: '' };

function anchorFile(ctx: Context, projectId: string): string {
  return path.join(ctx.dataDir, 'anchors', projectId);
}

/** Null if it is missing or unreadable. */
export function readAnchor(ctx: Context, projectId: string): Anchor | null {
  const match = /^(\d+)(?: ([0-9a-f]{64}))?\s*$/.exec(readRegularFile(anchorFile(ctx, projectId))?.toString() ?? '');
  return match && { count: Number(match[1]), head: match[2] ?? '' };
}

export function writeAnchor(ctx: Context, projectId: string, { count, head }: Anchor): void {
  const file = anchorFile(ctx, projectId);
  replaceFile(file, `${count} ${head}\n`, { mode: 0o600 });
  // A later rename lost in a power cut leaves an older anchor, which is still true. Only the first must be durable.
  if (count === 0) syncFolder(path.dirname(file));
}
