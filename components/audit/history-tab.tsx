import { ScrollText, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { useHydrated } from '../hooks/use-hydrated';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Loading } from '../ui/loading';
import { Card } from '../ui/page';
import { Search } from '../ui/search';
import { Segmented } from '../ui/segmented';
import { AuditTable } from './audit-table';
import { FilterBar } from './filter-bar';
import { clearFilter, setFilter, useFilter } from './use-filter';

/** The server draws what fills a window, and the browser adds the rest. */
const FIRST_ROWS = 15;

export function HistoryTab(): ReactNode {
  const t = useTranslations('audit');
  const project = useProjectId();
  const [filter, before] = [useFilter(), useUrlValue('before')];
  const { value: page, error, outdated, retry } = useView('audit', { ...filter, before });
  const rows = useHydrated() ? undefined : FIRST_ROWS;
  const filtered = Object.values({ ...filter, commits: before }).some(Boolean);
  const turnTo = (next: string | null): void => {
    setUrlState({ before: next }, 'push');
    window.scrollTo(0, 0);
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Search label={t('search')} clears={{ before: null }} />
        <Segmented
          label={t('show')}
          value={filter.action ?? ''}
          options={[
            { value: '', label: t('everything') },
            { value: 'rollback', label: t('rollbacks') },
          ]}
          onChange={(action) => setFilter({ action })}
        />
        <label className="flex items-center gap-2 text-muted sm:ml-auto">
          <input
            type="checkbox"
            className="tick"
            checked={Boolean(filter.commits)}
            onChange={({ target }) => setFilter({ commits: target.checked ? '1' : '' })}
          />
          {t('commits')}
        </label>
      </div>
      <FilterBar filter={filter} />
      <Card>
        <div aria-busy={outdated}>
          {error && <Failure notice={error} onRetry={retry} />}
          {!page && !error && <Loading label={t('loading')} />}
          {page && page.entries.length > 0 && <AuditTable entries={page.entries.slice(0, rows)} />}
          {page?.entries.length === 0 && filtered && (
            <EmptyState icon={SearchX} title={t('noMatches')} text={t('noMatchesText')}>
              <Button onClick={clearFilter}>{t('showAll')}</Button>
            </EmptyState>
          )}
          {page?.entries.length === 0 && !filtered && (
            <EmptyState icon={ScrollText} title={t('empty')} text={t('emptyText')}>
              <LinkButton href={routes.skills(project)}>{t('toSkills')}</LinkButton>
            </EmptyState>
          )}
        </div>
      </Card>
      {(before || page?.next) && (
        <div className="flex justify-end gap-2">
          <Button disabled={!before} onClick={() => turnTo(null)}>
            {t('newest')}
          </Button>
          <Button disabled={!page?.next || outdated} onClick={() => turnTo(page?.next ?? null)}>
            {t('older')}
          </Button>
        </div>
      )}
    </>
  );
}
