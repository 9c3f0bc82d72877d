import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { SkillItem } from '@/lib/skills/list';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { Segmented } from '../ui/segmented';

/** Those that are there, or those that were deleted, and the switch between them where there are both. */
export function usePresence(items: SkillItem[]): { listed: SkillItem[]; filter: ReactNode } {
  const t = useTranslations('web.skills');
  const deleted = items.filter((item) => item.deleted).length;
  const show = useUrlValue('show') === 'deleted' && deleted > 0 ? 'deleted' : 'present';
  const filter = deleted > 0 && (
    <Segmented
      label={t('filter')}
      value={show}
      options={[
        { value: 'present', label: t('present', { count: items.length - deleted }) },
        { value: 'deleted', label: t('deleted', { count: deleted }) },
      ]}
      onChange={(next) => setUrlState({ show: next === 'deleted' ? next : null })}
    />
  );
  return { listed: items.filter((item) => item.deleted === (show === 'deleted')), filter };
}
