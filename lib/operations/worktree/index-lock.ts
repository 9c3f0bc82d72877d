import { copyFileSync, mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackstepError, errnoOf } from '../../errors';
import { readRegularFile, statOf } from '../../files/read';
import { gitDirsOf } from '../../git/refs';
import type { GitTarget } from '../../git/run';
import { usingIndex } from '../../git/scratch';
import type { Run } from '../steps/kind';

// Backstep takes git's index lock itself and signs it, and works on a copy of the index. So several git commands
// change the index in one rename, and a lock left by a crash can be told from anyone else's.

const TRIES = 20;
const PAUSE_MS = 50;
const TURNING_BACK = 'turning-back';
/** Git's own locks are writable, so this marks ours from its creation on, though a kill or a full disk leaves it empty. */
const READ_ONLY = 0o444;

export function workshopOf(run: Run): string {
  return path.join(gitDirsOf(run.root).own, `backstep-${run.operationId}`);
}

/** Whether the operation began to change the work tree, and has not brought it to either side since. */
export function isHalfway(run: Run): boolean {
  return statOf(workshopOf(run)) !== undefined;
}

/** Whether it was done, and its files may have been taken back since, though its refs were not. */
export function isTurningBack(run: Run): boolean {
  return statOf(path.join(workshopOf(run), TURNING_BACK)) !== undefined;
}

export function markTurningBack(run: Run): void {
  writeFileSync(path.join(workshopOf(run), TURNING_BACK), '');
}

export function markWhole(run: Run): void {
  rmSync(workshopOf(run), { recursive: true, force: true });
}

export function releaseIndex(run: Run): void {
  const lock = path.join(gitDirsOf(run.root).own, 'index.lock');
  const stat = statOf(lock);
  const isOurs =
    stat?.size === 0
      ? (stat.mode & 0o222) === 0
      : stat?.size === run.operationId.length && readRegularFile(lock)?.toString() === run.operationId;
  if (isOurs) rmSync(lock);
}

async function lockIndex(run: Run, lock: string): Promise<void> {
  releaseIndex(run);
  for (let tries = 1; ; tries++) {
    try {
      return writeFileSync(lock, run.operationId, { flag: 'wx', mode: READ_ONLY });
    } catch (error) {
      if (errnoOf(error) !== 'EEXIST') throw error;
      if (tries === TRIES) throw new BackstepError('index-locked', lockParams(lock));
      await sleep(PAUSE_MS);
    }
  }
}

export function lockParams(lock: string): { path: string; seconds: number } {
  return { path: lock, seconds: Math.max(0, Math.round((Date.now() - (statOf(lock)?.mtimeMs ?? Date.now())) / 1000)) };
}

export async function withIndex(run: Run, work: (git: GitTarget) => Promise<void>): Promise<void> {
  const index = path.join(gitDirsOf(run.root).own, 'index');
  const copy = path.join(workshopOf(run), 'index');
  try {
    await lockIndex(run, `${index}.lock`);
    mkdirSync(workshopOf(run), { recursive: true });
    for (const file of [copy, `${copy}.lock`]) rmSync(file, { force: true });
    const stat = statOf(index);
    if (stat) {
      copyFileSync(index, copy);
      // Git rereads the files that are as new as the index, so the copy must be no newer.
      utimesSync(copy, stat.atime, Math.floor(stat.mtimeMs) / 1000);
    }
    await work(usingIndex({ root: run.root, live: true }, copy));
    if (statOf(copy)) renameSync(copy, index);
  } finally {
    releaseIndex(run);
  }
}
