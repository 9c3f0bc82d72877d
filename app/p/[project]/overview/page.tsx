import type { ReactNode } from 'react';
import { titled, WithMessages } from '@/app/_server/language';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { OverviewScreen } from '@/components/overview/overview-screen';

export const generateMetadata = titled('web.nav.overview');

export default async function OverviewPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="overview" params={await queryOf(searchParams, 'project', 'since')}>
      <WithMessages sections={['audit', 'overview']}>
        <OverviewScreen />
      </WithMessages>
    </WithView>
  );
}
