import {
  chmodSync,
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { errnoOf } from '../errors';
import { isInside } from './paths';
import { listFolder, statOf } from './read';

/** The name is fixed, so that what a killed process left can be found and removed. Writers must hold a lock. */
export function temporaryPathFor(file: string): string {
  return path.join(path.dirname(file), '.backstep-write.tmp');
}

/**
 * Replaces `file` in one rename. It is durable once its folder is synced too.
 * Syncing takes long enough for another program to save the file, so `recheck` can still throw after it.
 */
export function replaceFile(
  file: string,
  bytes: Buffer | string,
  { mode, link = false, recheck }: { mode: number; link?: boolean; recheck?: (() => void) | undefined },
): void {
  const temporary = temporaryPathFor(file);
  mkdirSync(path.dirname(file), { recursive: true });
  rmSync(temporary, { force: true });
  try {
    if (link) symlinkSync(bytes, temporary);
    else writeDurably(temporary, bytes, mode, statOf(file) ?? statOf(path.dirname(file)));
    recheck?.();
    // Windows renames nothing over a read-only file.
    if (process.platform === 'win32' && statOf(file)?.isFile()) chmodSync(file, 0o666);
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function writeDurably(file: string, bytes: Buffer | string, mode: number, owner?: { uid: number; gid: number }): void {
  const descriptor = openSync(file, 'wx', mode);
  try {
    writeFileSync(descriptor, bytes);
    if (owner && process.geteuid?.() === 0) fchownSync(descriptor, owner.uid, owner.gid);
    fchmodSync(descriptor, mode);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function syncFolder(folder: string): void {
  // Windows cannot open a folder for syncing.
  if (process.platform === 'win32' || !statOf(folder)?.isDirectory()) return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Some network and virtual machine shares cannot sync a folder at all.
    if (errnoOf(error) !== 'EINVAL') throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Removes `folder` and the folders above it while they are empty, stopping below `keep`. */
export function pruneEmptyFolders(folder: string, keep: string): void {
  for (let current = folder; current !== keep && isInside(keep, current); current = path.dirname(current)) {
    const stat = statOf(current);
    if (!stat) continue;
    if (!stat.isDirectory() || listFolder(current).length > 0) return;
    rmdirSync(current);
  }
}

/** Removes a folder that holds only folders. It fails on the first file, and removes none. */
export function removeEmptyTree(folder: string): void {
  for (const entry of listFolder(folder)) if (entry.isDirectory()) removeEmptyTree(path.join(folder, entry.name));
  rmdirSync(folder);
}
