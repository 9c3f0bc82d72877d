import { randomUUID } from 'node:crypto';
import type { Messages } from '@/messages';
import type { Context } from '../context';
import { whoAndWhy } from '../operations/attempt';
import { withLock } from '../operations/lock';
import { requireProject } from '../projects/registry';
import { asMachine } from '../projects/roles';
import { appendEntry } from './append';

type Actions = Messages['common']['action'];

/** A change of people or settings. What concerns the whole server goes into Personal's chain, which is never shared. */
export interface Administered {
  action: `person.${keyof Actions['person']}` | `settings.${keyof Actions['settings']}`;
  /** An email, or what was set. Never a secret, a webhook's address or an absolute path. */
  name: string;
  from?: string | null | undefined;
  to?: string | null | undefined;
}

/** `change` runs in the entry's transaction, so neither exists without the other. */
export async function recordAdministration(
  ctx: Context,
  projectId: string,
  { action, name, from = null, to = null }: Administered,
  change?: () => void,
): Promise<void> {
  const who = await whoAndWhy(ctx, requireProject(asMachine(ctx), projectId), null);
  const subject = { kind: action.slice(0, action.indexOf('.')), id: '', name, path: '' };
  await withLock(ctx, (locked) => {
    const event = { time: new Date(ctx.now()).toISOString(), ...who, action, subject, from, to };
    appendEntry(locked, projectId, { ...event, outcome: 'done', operation: randomUUID() }, {}, change);
  });
}

/** Settings are audited where people share them. Someone who works alone just changes them. */
export async function recordSetting(
  ctx: Context,
  projectId: string,
  what: Administered,
  change?: () => void,
): Promise<void> {
  if (ctx.viewer) await recordAdministration(ctx, projectId, what, change);
  else change?.();
}
