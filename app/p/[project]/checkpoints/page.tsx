import type { ReactNode } from 'react';
import { titled, WithMessages } from '@/app/_server/language';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { CheckpointsScreen } from '@/components/checkpoints/checkpoints-screen';

export const generateMetadata = titled('web.nav.checkpoints');

export default async function CheckpointsPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { tags, ...page } = await queryOf(searchParams, 'cursor', 'q', 'tags');
  return (
    <WithView project={(await params).project} name="repository" params={{ tags }} also={['commits', page]}>
      <WithMessages sections={['checkpoints']}>
        <CheckpointsScreen />
      </WithMessages>
    </WithView>
  );
}
