'use client';

import { CircleCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { PERSONAL_ID } from '@/lib/projects/project';
import { routes, withQuery } from '@/runtime/routes';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { useRefusal } from '../hooks/use-viewer';
import { NoticeList } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Loading } from '../ui/loading';
import { Card, Page } from '../ui/page';
import { ChangedList } from './changed-list';
import { MomentPicker, toMinute } from './moment-picker';

const DAY_MS = 86_400_000;

function goTo(time: number): void {
  setUrlState({ at: new Date(time).toISOString().replace(/(:00)?\.000Z$/, 'Z') });
}

export function SinceScreen(): ReactNode {
  const t = useTranslations('web.since');
  const project = useProjectId();
  const at = useUrlValue('at');
  // The usual moment stays out of the address, and waits for the browser, whose time zone it is shown in.
  const [usual, setUsual] = useState(Number.NaN);
  useEffect(() => setUsual(toMinute(Date.now() - DAY_MS)), []);
  const time = Date.parse(at) || usual;
  const chosen = !Number.isNaN(usual);
  const { value, error, retry, outdated } = useView(
    'since',
    { time: String(time) },
    { refresh: 'on-return', enabled: chosen },
  );
  const items = outdated ? undefined : value?.items;
  const seesPersonal = !useRefusal('server');
  return (
    <Page
      title={t('title')}
      text={t('text')}
      actions={
        project !== PERSONAL_ID &&
        seesPersonal && <LinkButton href={withQuery(routes.since(PERSONAL_ID), { at })}>{t('personal')}</LinkButton>
      }
    >
      <div className="min-h-8">{chosen && <MomentPicker time={time} onChange={goTo} />}</div>
      {error && <Failure notice={error} onRetry={retry} />}
      <NoticeList tone="warn" notices={value?.problems ?? []} />
      {!error && !items && <Loading label={t('looking')} />}
      {items?.length === 0 && (
        <Card>
          <EmptyState icon={CircleCheck} title={t('empty')} text={t('emptyText')} />
        </Card>
      )}
      {items && items.length > 0 && <ChangedList key={time} time={time} items={items} />}
    </Page>
  );
}
