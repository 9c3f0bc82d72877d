import type { Side } from '@/lib/operations/plan';
import type { TimelineVersion } from '@/lib/skills/timeline';
import type { Translate } from '.';

// Wording that the dashboard and the command line share.

export function versionLabel(t: Translate, version: Side['version']): string {
  if (version === null) return t('common.nothing');
  return version === 'current' ? t('common.unsaved') : version;
}

export function projectLabel(t: Translate, project: { name: string; personal: boolean }): string {
  return project.personal ? t('common.personal') : project.name;
}

/** A manifest's own word, else where the version came from. */
export function triggerLabel(t: Translate, { trigger, source }: Pick<TimelineVersion, 'trigger' | 'source'>): string {
  return trigger ?? t(`common.source.${source}`);
}

export function noteLabel(
  t: Translate,
  { note, origin, restoredFrom }: Pick<TimelineVersion, 'note' | 'origin' | 'restoredFrom'>,
): string | null {
  if (restoredFrom) return t('common.restoredFrom', { version: restoredFrom });
  return note ?? (origin && t(`common.origin.${origin}`));
}
