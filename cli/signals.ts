import { constants } from 'node:os';
import type { Context } from '@/lib/context';
import { withLock } from '@/lib/operations/lock';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Lets `work` finish though a signal arrives. A second one ends the process, and recovery takes over. */
export async function holdingSignals<T>(work: () => Promise<T>): Promise<T> {
  let signalled = false;
  const hold = (signal: (typeof SIGNALS)[number]): void => {
    if (signalled) process.exit(128 + constants.signals[signal]);
    signalled = true;
  };
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}

/** Ends a server on a signal, once no operation is under way. A second signal ends it at once. */
export function exitBetweenOperations(ctx: Context): void {
  const exit = (): never => process.exit(0);
  let signalled = false;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (signalled) exit();
      signalled = true;
      withLock(ctx, exit).catch(exit);
    });
  }
}
