import { randomUUID } from 'node:crypto';
import { insertMessage, selectWebhook } from '@/db/queries/webhooks';
import type { AuditEvent } from '../audit/entry';
import type { Context } from '../context';
import type { Project } from '../projects/project';

type Told = 'action' | 'subject' | 'from' | 'to' | 'reason' | 'channel' | 'operation' | 'hard';

/** What a webhook is told: the plain JSON body. Like a shared entry, it has no content and no absolute path. */
export interface Announcement extends Pick<AuditEvent, 'time' | 'actor'>, Partial<Pick<AuditEvent, Told>> {
  event: 'rollback' | 'test';
  project: Pick<Project, 'id' | 'name'>;
}

/** Only stores it, if the project has a webhook. Call it in the transaction of what it announces. */
export function announce(ctx: Context, { id, name }: Project, what: Omit<Announcement, 'project'>): boolean {
  if (!selectWebhook(ctx.db, id)) return false;
  const announcement = { ...what, project: { id, name } };
  insertMessage(ctx.db, { id: randomUUID(), projectId: id, announcement, tries: 0, dueAt: ctx.now() });
  return true;
}

export function announceRollback(ctx: Context, project: Project, entry: AuditEvent): boolean {
  const { time, actor, channel, action, subject, from, to, reason, operation, hard = false } = entry;
  const told = { time, actor, channel, action, subject, from, to, reason, operation, hard };
  return announce(ctx, project, { event: 'rollback', ...told });
}
