import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { EvaluateScreen } from '@/components/evaluate/evaluate-screen';

export const generateMetadata = titled('review.evaluate.title');

export default async function EvaluatePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="evaluation" params={await queryOf(searchParams, 'of')}>
      <EvaluateScreen />
    </WithView>
  );
}
