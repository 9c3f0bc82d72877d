import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BackstepError } from '../../errors';
import { listFolder, readRegularFile, statOf } from '../../files/read';
import { type GitTarget, startGit } from '../../git/run';
import type { Run } from '../steps/kind';
import { workshopOf } from './index-lock';

// A git outlives a Backstep that is killed, and would go on writing files behind the recovery's back.

const POLL_MS = 20;
/** A git that changes only refs or the index ends within moments. */
const BRIEF_MS = 1000;
const LONGEST_MS = 20_000;

/** Runs a git command that writes the work tree, and leaves its process id in the workshop meanwhile. */
export async function runCheckout(run: Run, git: GitTarget, args: string[], input?: string): Promise<void> {
  const { child, ended } = startGit(run.ctx, git, args, { shielded: true });
  const note = path.join(workshopOf(run), `${child.pid}.pid`);
  child.stdout.resume();
  try {
    writeFileSync(note, '');
  } finally {
    child.stdin.end(input);
    await ended().finally(() => rmSync(note, { force: true }));
  }
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container with no init, nobody collects an orphan that has ended.
    return !readRegularFile(`/proc/${pid}/stat`)?.includes(') Z ');
  } catch {
    return false;
  }
}

/** Returns once no git of the interrupted operation is at work. `refLock` is there while one holds its refs. */
export async function awaitOrphans(run: Run, refLock: string): Promise<void> {
  const indexLock = path.join(workshopOf(run), 'index.lock');
  const pids = listFolder(workshopOf(run)).flatMap(({ name }) => /^\d+(?=\.pid$)/.exec(name)?.map(Number) ?? []);
  for (let waited = 0; statOf(indexLock) || statOf(refLock); waited += POLL_MS) {
    const pid = statOf(indexLock) && pids.find(isAlive);
    if (!pid && waited >= BRIEF_MS) return;
    if (waited >= LONGEST_MS) throw new BackstepError('git-still-running', { pid: String(pid), path: indexLock });
    await sleep(POLL_MS);
  }
}
