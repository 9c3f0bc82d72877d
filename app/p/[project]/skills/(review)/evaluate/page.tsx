import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { EvaluateScreen } from '@/components/evaluate/evaluate-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('review.evaluate.title') };

export default async function EvaluatePage({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <WithView project={(await params).project} name="evaluation" params={await queryOf(searchParams, 'of')}>
      <EvaluateScreen />
    </WithView>
  );
}
