import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryFileLock } from '@/db/file-lock';
import type { Context } from '../context';
import { BackstepError } from '../errors';

declare const held: unique symbol;

/** A context that holds the write lock. Whatever writes takes one, so an unlocked write does not compile. */
export type Locked = Context & { readonly [held]: true };

const OPERATION = 'operation';
const WAIT_MS = 30_000;
const POLL_MS = 10;

function tryLock(ctx: Context, name: string): (() => void) | null {
  return tryFileLock(path.join(ctx.dataDir, `${name}.lock`));
}

/** Runs `work` if no operation is under way in any process, this one included. */
export function ifUnlocked<T>(ctx: Context, work: (locked: Locked) => T): { result: T } | null {
  const release = tryLock(ctx, OPERATION);
  if (!release) return null;
  try {
    return { result: work(ctx as Locked) };
  } finally {
    release();
  }
}

/** One operation writes at a time per BACKSTEP_HOME, because projects can share files. */
export function withLock<T>(ctx: Context, work: (locked: Locked) => Promise<T> | T): Promise<T> {
  return inTurn(ctx, OPERATION, () => {
    ctx.db.requireInPlace();
    return work(ctx as Locked);
  });
}

/** Runs `work` once no process holds the lock of that name. */
export async function inTurn<T>(ctx: Context, name: string, work: () => Promise<T> | T): Promise<T> {
  for (let waited = 0; waited < WAIT_MS; waited += POLL_MS) {
    const release = tryLock(ctx, name);
    if (!release) {
      await sleep(POLL_MS);
      continue;
    }
    try {
      return await work();
    } finally {
      release();
    }
  }
  throw new BackstepError('busy');
}
