import { randomBytes } from 'node:crypto';
import { countMessages, deleteWebhook, selectWebhook, upsertWebhook, type WebhookRow } from '@/db/queries/webhooks';
import { recordSetting } from '../audit/administration';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { whoAndWhy } from '../operations/attempt';
import type { Project } from '../projects/project';
import { announce } from './outbox';

export type Webhook = Pick<WebhookRow, 'url' | 'secret' | 'format'>;

/** What the browser may know. Slack's address is itself a secret. */
export interface WebhookStatus extends Pick<WebhookRow, 'format' | 'deliveredAt' | 'problem'> {
  waiting: number;
}

const SHORTEST_SECRET = 16;

export function webhookStatus(ctx: Context, project: Project): WebhookStatus | null {
  const saved = selectWebhook(ctx.db, project.id);
  if (!saved) return null;
  const { format, deliveredAt, problem } = saved;
  return { format, deliveredAt, problem, waiting: countMessages(ctx.db, project.id) };
}

/** An empty address or secret keeps the saved one. Slack checks no signature, so there a secret need not be given. */
export async function saveWebhook(ctx: Context, project: Project, { format, ...given }: Webhook): Promise<void> {
  const saved = selectWebhook(ctx.db, project.id);
  const typed = given.url.trim() || saved?.url || '';
  const url = URL.canParse(typed) ? new URL(typed) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) throw new BackstepError('webhook-url');
  const secret = given.secret.trim() || saved?.secret || (format === 'slack' ? randomBytes(24).toString('hex') : '');
  if (secret.length < SHORTEST_SECRET) throw new BackstepError('webhook-secret', { least: SHORTEST_SECRET });
  await recordSetting(ctx, project.id, { action: 'settings.webhook', name: project.name, to: format }, () =>
    upsertWebhook(ctx.db, { projectId: project.id, url: url.href, secret, format, deliveredAt: null, problem: null }),
  );
}

/** What was waiting is dropped. */
export async function removeWebhook(ctx: Context, project: Project): Promise<void> {
  if (!selectWebhook(ctx.db, project.id)) throw new BackstepError('webhook-unset');
  await recordSetting(ctx, project.id, { action: 'settings.unhook', name: project.name }, () =>
    deleteWebhook(ctx.db, project.id),
  );
}

export async function testWebhook(ctx: Context, project: Project): Promise<void> {
  const { actor } = await whoAndWhy(ctx, project, null);
  if (!announce(ctx, project, { event: 'test', time: new Date(ctx.now()).toISOString(), actor }))
    throw new BackstepError('webhook-unset');
}
