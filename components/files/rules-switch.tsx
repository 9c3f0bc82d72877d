import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import { Segmented } from '../ui/segmented';

/** Rules live in two kinds of place: files, and a store of versioned records. */
export function RulesSwitch({ current }: { current: 'files' | 'rules' }): ReactNode {
  const t = useTranslations('web.files.tab');
  const [router, project] = [useRouter(), useProjectId()];
  return (
    <div className="flex">
      <Segmented
        label={t('label')}
        value={current}
        options={(['rules', 'files'] as const).map((value) => ({ value, label: t(value) }))}
        onChange={(next) => router.push(routes[next](project))}
      />
    </div>
  );
}
