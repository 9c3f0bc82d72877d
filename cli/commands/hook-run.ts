import { readFileSync } from 'node:fs';
import { eventIn } from '@/lib/capture/hook-event';

/** Less than the timeout that the hook is installed with. */
const LONGEST_MS = 20_000;

/** Whatever happens, it prints nothing for the agent to read, and exits with 0. */
export async function runHook(): Promise<void> {
  setTimeout(() => process.exit(0), LONGEST_MS).unref();
  try {
    const event = eventIn(readFileSync(0, 'utf8'), process.cwd());
    if (!event) return;
    const [{ handleHook }, { openContext }] = await Promise.all([
      import('@/lib/capture/hook'),
      import('@/runtime/context'),
    ]);
    await handleHook(openContext(process.env, 'hook'), event);
  } catch (error) {
    (await import('../failure')).reportFailure(error, false);
  }
}
