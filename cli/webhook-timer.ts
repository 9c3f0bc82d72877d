import { setTimeout as sleep } from 'node:timers/promises';
import { selectNextDue } from '@/db/queries/webhooks';
import type { Context } from '@/lib/context';
import { noticeOf } from '@/lib/errors';
import { deliverDue } from '@/lib/webhook/deliver';
import { t } from '@/messages';
import { announcementText } from '@/messages/webhook';
import { warn } from './output';

const TICK_MS = 1000;
const LINGER_MS = 10 * 60_000;

const deliver = (ctx: Context): Promise<void> => deliverDue(ctx, (announcement) => announcementText(t, announcement));

/** While the dashboard runs, webhooks are told what is due, apart from any request. */
export async function keepDelivering(ctx: Context): Promise<never> {
  for (;;) {
    await sleep(TICK_MS, undefined, { ref: false });
    try {
      if ((selectNextDue(ctx.db) ?? Number.POSITIVE_INFINITY) <= ctx.now()) await deliver(ctx);
    } catch (error) {
      warn([noticeOf(error)]);
    }
  }
}

/** What a command leaves running after a rollback. Later tries are left to the dashboard, or to the next rollback. */
export async function deliverForAWhile(ctx: Context): Promise<void> {
  const end = ctx.now() + LINGER_MS;
  for (let due = selectNextDue(ctx.db); due !== null && due < end; due = selectNextDue(ctx.db)) {
    await (due <= ctx.now() ? deliver(ctx) : sleep(TICK_MS));
  }
}
