import type { Announcement } from '@/lib/webhook/outbox';
import type { Translate } from '.';
import { versionLabel } from './labels';

export function announcementText(t: Translate, { event, subject, from, to, reason, ...rest }: Announcement): string {
  const names = { actor: rest.actor?.name ?? '', project: rest.project.name };
  if (event === 'test') return t('common.webhook.test', names);
  const change = [...(from ? [from] : []), to ?? null].map((version) => versionLabel(t, version)).join(' → ');
  const headline = t('common.webhook.rollback', { ...names, name: subject?.name ?? '', change });
  return reason ? `${headline}\n${t('common.webhook.reason', { reason })}` : headline;
}
