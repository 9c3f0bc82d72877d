import { createHmac } from 'node:crypto';
import { transaction } from '@/db/open';
import {
  deleteMessage,
  type OutboxRow,
  selectDueMessage,
  selectWebhook,
  updateMessage,
  updateWebhook,
} from '@/db/queries/webhooks';
import type { Context } from '../context';
import { errnoOf, notice } from '../errors';
import type { Announcement } from './outbox';
import type { Webhook } from './settings';

const TIMEOUT_MS = 10_000;
/** The pause after each failure: about a day in all. */
const PAUSES_S = [2, 10, 60, 5 * 60, 30 * 60, 2 * 3600, 6 * 3600, 16 * 3600];

/** Words an announcement, for Slack. */
export type Describe = (announcement: Announcement) => string;

/** Sends all that is due. Any number of processes may do so at once. */
export async function deliverDue(ctx: Context, describe: Describe): Promise<void> {
  for (let message = claim(ctx); message; message = claim(ctx)) {
    const { id, projectId, tries } = message;
    const webhook = selectWebhook(ctx.db, projectId);
    const cause = webhook && (await send(ctx, webhook, message, describe));
    const pause = cause ? PAUSES_S[tries] : undefined;
    const problem = cause ? notice(pause ? 'webhook-failed' : 'webhook-dropped', { cause }) : null;
    transaction(ctx.db, () => {
      if (pause) updateMessage(ctx.db, id, { tries: tries + 1, dueAt: ctx.now() + pause * 1000 });
      else deleteMessage(ctx.db, id);
      updateWebhook(ctx.db, projectId, { problem, ...(!problem && { deliveredAt: ctx.now() }) });
    });
  }
}

/** Puts the message off for longer than sending takes, so that it is due again if this process dies. */
function claim(ctx: Context): OutboxRow | undefined {
  return transaction(ctx.db, () => {
    const message = selectDueMessage(ctx.db, ctx.now());
    if (message) updateMessage(ctx.db, message.id, { dueAt: ctx.now() + 3 * TIMEOUT_MS });
    return message;
  });
}

/** Returns why it failed, as a code: an error's message could spell out the address. */
async function send(
  ctx: Context,
  { url, secret, format }: Webhook,
  { id, announcement }: OutboxRow,
  describe: Describe,
): Promise<string | null> {
  const body = JSON.stringify(format === 'slack' ? slackBody(describe(announcement)) : announcement);
  const timestamp = String(Math.floor(ctx.now() / 1000));
  const headers = {
    'Content-Type': 'application/json',
    'Backstep-Delivery': id,
    'Backstep-Timestamp': timestamp,
    'Backstep-Signature': `sha256=${createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex')}`,
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal });
    await response.body?.cancel();
    return response.ok ? null : `HTTP ${response.status}`;
  } catch (error) {
    return errnoOf((error as Error).cause) ?? (error as Error).name;
  }
}

/** In Slack, angle brackets make mentions and links. */
function slackBody(text: string): { text: string; mrkdwn: false } {
  return { text: text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'), mrkdwn: false };
}
