import { constants } from 'node:os';
import { withLock } from '@/lib/operations/lock';
import { openContext } from '@/runtime/context';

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
export function exitBetweenOperations(): void {
  const exit = (): never => process.exit(0);
  let signalled = false;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (signalled) exit();
      signalled = true;
      withLock(openContext(process.env, 'cli'), exit).catch(exit);
    });
  }
}
