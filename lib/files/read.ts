import { AsyncLocalStorage } from 'node:async_hooks';
import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats } from 'node:fs';
import path from 'node:path';
import { BackstepError, errnoOf } from '../errors';
import { LIMITS, MB } from '../limits';
import { sha256 } from './hash';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']);

const noted = new AsyncLocalStorage<Set<string>>();

/** Runs `work`, and tells which paths it described, resolved or listed through this file. */
export async function notingPaths<T>(work: () => Promise<T>): Promise<{ result: T; paths: string[] }> {
  const paths = new Set<string>();
  const result = await noted.run(paths, work);
  // They count for a caller that is noting too.
  for (const file of paths) noted.getStore()?.add(file);
  return { result, paths: [...paths] };
}

function unlessAbsent<T>(file: string, read: () => T): T | undefined {
  noted.getStore()?.add(file);
  try {
    return read();
  } catch (error) {
    if (ABSENT.has(errnoOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** Describes the path itself, never what it links to. */
export function statOf(file: string): Stats | undefined {
  return unlessAbsent(file, () => lstatSync(file, { throwIfNoEntry: false }));
}

/** Undefined for a missing file, a dead link or a loop of links. */
export function realPathOf(file: string): string | undefined {
  return unlessAbsent(file, () => realpathSync.native(file));
}

export function listFolder(folder: string): Dirent[] {
  return unlessAbsent(folder, () => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** The bytes of a regular file. Links, pipes and devices count as absent, and a file past the limit is refused unread. */
export function readRegularFile(file: string, limit: number = LIMITS.folderBytes): Buffer | undefined {
  const stat = statOf(file);
  if (!stat?.isFile()) return undefined;
  if (stat.size > limit) throw new BackstepError('file-too-large', { path: file, limit: limit / MB });
  return readFileSync(file);
}

/** A file's bytes, or where a link points. */
export function readBytes(file: string, link: boolean): Buffer {
  return link ? readlinkSync(file, 'buffer') : readFileSync(file);
}

/** Whether the nearest existing folder above `file` is reached without passing through a link or a file. */
export function hasRealParents(file: string): boolean {
  const parent = path.dirname(file);
  const stat = statOf(parent);
  return stat ? stat.isDirectory() && realPathOf(parent) === parent : hasRealParents(parent);
}

export function nearestExistingFolder(file: string): string {
  const parent = path.dirname(file);
  return statOf(parent)?.isDirectory() && hasRealParents(parent) ? parent : nearestExistingFolder(parent);
}

/** Inode numbers are reused, so the birth time is part of it; null where the file system keeps none. */
export function inodeOf(stat: Stats): string | null {
  return stat.birthtimeMs > 0 ? `${stat.ino}:${stat.birthtimeMs}` : null;
}

/** FAT and HFS+ keep whole seconds. Others keep the time of the system's last tick. */
const GRAIN_MS = { whole: 2000, fine: 100 };

/** Changes whenever the file does. Null if it was still so new at `time` that another write could get the same timestamp. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats, time = Date.now()): string | null {
  const grain = GRAIN_MS[mtimeMs % 1000 && ctimeMs % 1000 ? 'fine' : 'whole'];
  return time - ctimeMs < grain ? null : `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
}

const hashes = new Map<string, { stamp: string; hash: string }>();

/** For display and planning. The engine never trusts a stamp: it reads the bytes. */
export function hashOfFile(file: string, stat: Stats): string {
  const stamp = stampOf(stat);
  const known = hashes.get(file);
  if (known && known.stamp === stamp) return known.hash;
  const hash = sha256(readBytes(file, stat.isSymbolicLink()));
  if (stamp) hashes.set(file, { stamp, hash });
  return hash;
}
