import type { ReactNode } from 'react';
import { titled, WithMessages } from '@/app/_server/language';
import type { ViewName, ViewParams } from '@/app/_server/views';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { AuditScreen } from '@/components/audit/audit-screen';
import { FILTER_KEYS, reportFilter } from '@/components/audit/filter-keys';

export const generateMetadata = titled('web.nav.audit');

export default async function AuditPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { tab, before, ...filter } = await queryOf(searchParams, ...FILTER_KEYS, 'tab', 'before');
  // Integrity is left to the browser: the first check of a long chain must not hold up the page.
  const [name, query]: [ViewName, ViewParams] =
    tab === 'report'
      ? ['auditReport', reportFilter(filter)]
      : tab === 'team'
        ? ['team', {}]
        : ['audit', { ...filter, before }];
  return (
    <WithView project={(await params).project} name={name} params={query}>
      <WithMessages sections={['audit']}>
        <AuditScreen />
      </WithMessages>
    </WithView>
  );
}
