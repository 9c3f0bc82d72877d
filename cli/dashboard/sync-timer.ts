import { setTimeout as sleep } from 'node:timers/promises';
import { noticeOf } from '@/lib/errors';
import { openContext } from '@/runtime/context';
import { warn } from '../output';

const TICK_MS = 10_000;

/** While the dashboard runs, entries go out and teammates' come in, apart from any request. */
export async function keepSyncing(): Promise<never> {
  await sleep(TICK_MS, undefined, { ref: false });
  const ctx = openContext(process.env, 'cli');
  const { syncDue } = await import('@/lib/audit/sharing/sync');
  for (;;) {
    await syncDue(ctx).catch((error: unknown) => warn([noticeOf(error)]));
    await sleep(TICK_MS, undefined, { ref: false });
  }
}
