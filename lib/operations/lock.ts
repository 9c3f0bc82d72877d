import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryFileLock } from '@/db/file-lock';
import type { Context } from '../context';
import { BackstepError } from '../errors';

declare const held: unique symbol;

/** A context that holds the write lock. Whatever writes takes one, so an unlocked write does not compile. */
export type Locked = Context & { readonly [held]: true };

const WAIT_MS = 30_000;
const POLL_MS = 10;

/** Runs `work` if no operation is under way in any process. */
export function ifUnlocked<T>(ctx: Context, work: (locked: Locked) => T): { result: T } | null {
  const release = tryFileLock(path.join(ctx.dataDir, 'operation.lock'));
  if (!release) return null;
  try {
    return { result: work(ctx as Locked) };
  } finally {
    release();
  }
}

/** One operation writes at a time per BACKSTEP_HOME, because projects can share files. */
export async function withLock<T>(ctx: Context, work: (locked: Locked) => T): Promise<T> {
  for (let waited = 0; waited < WAIT_MS; waited += POLL_MS) {
    const ran = ifUnlocked(ctx, work);
    if (ran) return ran.result;
    await sleep(POLL_MS);
  }
  throw new BackstepError('busy');
}
