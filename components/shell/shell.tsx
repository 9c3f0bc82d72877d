'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { ChangeHost } from '../change/change-host';
import { openChange } from '../change/request';
import { useLive } from '../hooks/use-live';
import { useProjectId } from '../hooks/use-url-state';
import { UNREACHABLE, useView } from '../hooks/use-view';
import { ViewerContext } from '../hooks/use-viewer';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { AlertCallout } from './alerts';
import { Sidebar } from './sidebar';

/** The Overview lists them all. */
const MOST_ALERTS = 2;

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { value, error } = useView('shell');
  const [viewer] = useState(value?.viewer);
  // Someone whose access has ended is not left looking at what they saw before.
  useEffect(() => {
    if (error?.code === 'sign-in-required') window.location.assign(routes.signIn(window.location.pathname));
    if (error?.code === 'project-not-found' && viewer && !viewer.serverAdmin) window.location.assign('/');
  }, [error?.code, viewer]);
  return (
    <ViewerContext value={value?.viewer ?? viewer}>
      <Frame>{children}</Frame>
    </ViewerContext>
  );
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('web');
  const { value, offline } = useView('shell');
  const { value: raised = [] } = useView('alerts', {}, { refresh: 'on-return' });
  const overview = routes.overview(useProjectId());
  const alerts = usePathname() === overview ? [] : raised;
  const interrupted = value?.interrupted;
  useLive();
  return (
    <div className="min-h-dvh md:flex">
      <a href="#main" className="fixed top-2 left-2 z-50 not-focus:sr-only rounded-md border bg-raised px-3 py-1.5">
        {t('nav.skip')}
      </a>
      <Sidebar projects={value?.projects ?? []} />
      <main id="main" className="min-h-dvh min-w-0 flex-1 bg-surface md:border-l print:border-0">
        {(offline || interrupted || alerts.length > 0) && (
          <div className="mx-auto flex max-w-6xl flex-col gap-2 px-4 pt-4 md:px-8 md:pt-6">
            {offline && <NoticeCallout tone="bad" notice={UNREACHABLE} />}
            {alerts.slice(0, MOST_ALERTS).map((alert) => (
              <AlertCallout key={alert.id} alert={alert} />
            ))}
            {alerts.length > MOST_ALERTS && (
              <Link href={overview} prefetch={false} className="text-link w-fit font-medium text-bad">
                {t('alert.more', { count: alerts.length - MOST_ALERTS })}
              </Link>
            )}
            {interrupted && (
              <NoticeCallout tone="warn" notice={{ code: 'interrupted', params: { name: interrupted.name } }}>
                <Button need="operator" size="small" onClick={() => openChange('recover', interrupted.id)}>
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
