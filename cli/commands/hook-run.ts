import { readFileSync } from 'node:fs';
import { eventIn, type HookEvent } from '@/lib/capture/hook-event';

/** Less than the timeout that the hook is installed with. */
const LONGEST_SECONDS = 20;

/** Whatever happens, it prints nothing for the agent to read, and exits with 0. */
export async function runHook(): Promise<void> {
  const deadline = new Promise<void>((resolve) => setTimeout(resolve, LONGEST_SECONDS * 1000).unref());
  try {
    const event = eventIn(readFileSync(0, 'utf8'), process.cwd());
    if (event) await Promise.race([handle(event), deadline.then(giveUp)]);
  } catch (error) {
    await (await import('@/messages')).speakAsAsked();
    (await import('../failure')).reportFailure(error, false);
  }
  // After one failure, the rest of the work goes on until then.
  void deadline.then(() => process.exit(0));
}

async function handle(event: HookEvent): Promise<void> {
  (await import('@/runtime/code-cache')).openCodeCache();
  const [{ handleHook }, { openContext }] = await Promise.all([
    import('@/lib/capture/hook'),
    import('@/runtime/context'),
  ]);
  await handleHook(openContext(process.env, 'hook'), event);
}

async function giveUp(): Promise<never> {
  const { BackstepError } = await import('@/lib/errors');
  throw new BackstepError('hook-gave-up', { seconds: LONGEST_SECONDS });
}
