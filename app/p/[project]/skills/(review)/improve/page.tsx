import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { ImproveScreen } from '@/components/improve/improve-screen';

export const generateMetadata = titled('review.improve.title');

export default async function ImprovePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="workbench" params={await queryOf(searchParams, 'of')}>
      <ImproveScreen />
    </WithView>
  );
}
