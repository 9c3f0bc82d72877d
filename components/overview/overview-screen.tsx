'use client';

import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { useProjectNames } from '../audit/use-filter';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Page } from '../ui/page';
import { AttentionCard } from './attention-card';
import { TrendsSection } from './trends-section';

export function OverviewScreen(): ReactNode {
  const t = useTranslations();
  const [here, projects] = [useProjectId(), useProjectNames()];
  const filter = { project: useUrlValue('project') || undefined, since: useUrlValue('since') || undefined };
  const { value, error, retry } = useView('overview', filter, { refresh: 'on-return' });
  const actions = (
    <>
      <select
        aria-label={t('common.column.project')}
        className="field w-auto max-w-48"
        value={filter.project ?? ''}
        onChange={({ target }) => setUrlState({ project: target.value })}
      >
        <option value="">{t('audit.report.allProjects')}</option>
        {[...projects].map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <LinkButton href={routes.since(filter.project ?? here)} icon={CalendarClock}>
        {t('web.since.title')}
      </LinkButton>
    </>
  );
  return (
    <Page title={t('web.nav.overview')} text={t('overview.text')} actions={actions}>
      {error && <Failure notice={error} onRetry={retry} />}
      {value && <AttentionCard attention={value.attention} project={filter.project} />}
      {value && <TrendsSection trends={value} filter={filter} />}
    </Page>
  );
}
