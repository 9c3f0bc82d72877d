import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { OverviewScreen } from '@/components/overview/overview-screen';
import { MoreMessages } from '@/components/shell/more-messages';
import { messages, t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.overview') };

export default async function OverviewPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="overview" params={await queryOf(searchParams, 'project', 'since')}>
      <MoreMessages messages={{ audit: messages.audit, overview: messages.overview }}>
        <OverviewScreen />
      </MoreMessages>
    </WithView>
  );
}
