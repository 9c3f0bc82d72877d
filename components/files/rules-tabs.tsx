import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-view';
import { Tabs } from '../ui/tabs';

/** Rules live in two kinds of place: files, and a store of versioned records. */
export function RulesTabs({ current }: { current: 'files' | 'rules' }): ReactNode {
  const t = useTranslations('web.files.tab');
  const [router, project] = [useRouter(), useProjectId()];
  return (
    <Tabs
      label={t('label')}
      value={current}
      tabs={(['rules', 'files'] as const).map((value) => ({ value, label: t(value) }))}
      onChange={(next) => router.push(routes[next](project))}
    />
  );
}
