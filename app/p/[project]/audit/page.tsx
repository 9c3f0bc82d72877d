import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { ViewName, ViewParams } from '@/app/_server/views';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { AuditScreen } from '@/components/audit/audit-screen';
import { FILTER_KEYS, reportFilter } from '@/components/audit/filter-keys';
import { MoreMessages } from '@/components/shell/more-messages';
import { messages, t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.audit') };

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
      <MoreMessages messages={{ audit: messages.audit }}>
        <AuditScreen />
      </MoreMessages>
    </WithView>
  );
}
