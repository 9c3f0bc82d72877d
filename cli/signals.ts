import { constants } from 'node:os';
import { withLock } from '@/lib/operations/lock';
import { openContext } from '@/runtime/context';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** One Ctrl+C arrives twice under `npx` or `npm start`: from the terminal, and passed on by npm. */
const ECHO_MS = 500;

type Listener = (signal: (typeof SIGNALS)[number]) => void;

function onSignals(first: () => void, again: Listener): Listener {
  let firstAt: number | undefined;
  const listener: Listener = (signal) => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      first();
    } else if (performance.now() - firstAt > ECHO_MS) again(signal);
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return listener;
}

/** Lets `work` finish though a signal arrives. A second one ends the process, and recovery takes over. */
export async function holdingSignals<T>(work: () => Promise<T>): Promise<T> {
  const hold = onSignals(
    () => undefined,
    (signal) => process.exit(128 + constants.signals[signal]),
  );
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}

/** Ends a server on a signal, once no operation is under way. A second signal ends it at once. */
export function exitBetweenOperations(): void {
  const exit = (): never => process.exit(0);
  onSignals(() => withLock(openContext(process.env, 'cli'), exit).catch(exit), exit);
}
