'use client';

import { ScrollText, ShieldCheck } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { useExplain } from '../hooks/use-explain';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { useProjectId, useView } from '../hooks/use-view';
import { Button, buttonClass } from '../ui/button';
import { Callout } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { NoMatches } from '../ui/no-matches';
import { Card, Page } from '../ui/page';
import { Search } from '../ui/search';
import { AuditTable } from './audit-table';

export function AuditScreen(): ReactNode {
  const t = useTranslations();
  const explain = useExplain();
  const project = useProjectId();
  const [q, before] = [useUrlValue('q'), useUrlValue('before')];
  const { value: page, error, retry } = useView('audit', { q, before });
  // The whole chain is read for this, so it is checked again only when the log has a new end.
  const chain = useView(
    'integrity',
    { end: q || before ? undefined : page?.entries[0]?.hash },
    { refresh: 'on-return' },
  );
  const problem = chain.value?.problem ?? chain.error;
  const turnTo = (next: number | null): void => {
    setUrlState({ before: next === null ? null : String(next) }, 'push');
    window.scrollTo(0, 0);
  };
  return (
    <Page title={t('web.nav.audit')} text={t('web.audit.text')}>
      {problem && <Callout tone="bad" title={t('web.audit.broken')} text={explain(problem).message} />}
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Search label={t('web.audit.search')} clears={{ before: null }} />
        {chain.value?.valid && chain.value.entries > 0 && (
          <p title={chain.value.head} className="flex items-center gap-1.5 text-muted">
            <ShieldCheck aria-hidden className="size-4 text-good" />
            {t('common.chainValid', { count: chain.value.entries })}
          </p>
        )}
      </div>
      <Card>
        {error && <Failure notice={error} onRetry={retry} />}
        {page && page.entries.length > 0 && <AuditTable entries={page.entries} />}
        {page?.entries.length === 0 && q && <NoMatches query={q} />}
        {page?.entries.length === 0 && !q && (
          <EmptyState icon={ScrollText} title={t('web.audit.empty')} text={t('web.audit.emptyText')}>
            <Link href={routes.skills(project)} prefetch={false} className={buttonClass()}>
              {t('web.audit.toSkills')}
            </Link>
          </EmptyState>
        )}
      </Card>
      {(before || page?.next) && (
        <div className="flex justify-end gap-2">
          <Button disabled={!before} onClick={() => turnTo(null)}>
            {t('web.audit.newest')}
          </Button>
          <Button disabled={!page?.next} onClick={() => turnTo(page?.next ?? null)}>
            {t('web.audit.older')}
          </Button>
        </div>
      )}
    </Page>
  );
}
