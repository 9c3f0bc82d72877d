import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { ImproveScreen } from '@/components/improve/improve-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('review.improve.title') };

export default async function ImprovePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="workbench" params={await queryOf(searchParams, 'of')}>
      <ImproveScreen />
    </WithView>
  );
}
