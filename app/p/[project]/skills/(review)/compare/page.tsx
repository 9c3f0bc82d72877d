import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { CompareScreen } from '@/components/compare/compare-screen';

export const generateMetadata = titled('review.compare.title');

export default async function ComparePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="comparison" params={await queryOf(searchParams, 'a', 'b', 'by')}>
      <CompareScreen />
    </WithView>
  );
}
