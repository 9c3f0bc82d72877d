import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { CompareScreen } from '@/components/compare/compare-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('review.compare.title') };

export default async function ComparePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="comparison" params={await queryOf(searchParams, 'a', 'b', 'by')}>
      <CompareScreen />
    </WithView>
  );
}
