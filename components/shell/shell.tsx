'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { ChangeHost } from '../change/change-host';
import { openChange } from '../change/request';
import { UNREACHABLE, useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Sidebar } from './sidebar';

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('web');
  const { value, offline } = useView('shell');
  const interrupted = value?.interrupted;
  return (
    <div className="min-h-dvh md:flex">
      <a href="#main" className="fixed top-2 left-2 z-50 not-focus:sr-only rounded-md border bg-raised px-3 py-1.5">
        {t('nav.skip')}
      </a>
      <Sidebar projects={value?.projects ?? []} />
      <main id="main" className="min-h-dvh min-w-0 flex-1 bg-surface md:border-l print:border-0">
        {(offline || interrupted) && (
          <div className="mx-auto flex max-w-6xl flex-col gap-2 px-4 pt-4 md:px-8 md:pt-6">
            {offline && <NoticeCallout tone="bad" notice={UNREACHABLE} />}
            {interrupted && (
              <NoticeCallout tone="warn" notice={{ code: 'interrupted', params: { name: interrupted.name } }}>
                <Button size="small" onClick={() => openChange('recover', interrupted.id)}>
                  {t('recover.review')}
                </Button>
              </NoticeCallout>
            )}
          </div>
        )}
        {children}
      </main>
      <ChangeHost />
    </div>
  );
}
