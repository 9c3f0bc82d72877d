import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type PageProps, queryOf, WithView } from '@/app/_server/with-view';
import { CheckpointsScreen } from '@/components/checkpoints/checkpoints-screen';
import { MoreMessages } from '@/components/shell/more-messages';
import { messages, t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.checkpoints') };

export default async function CheckpointsPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { tags, ...page } = await queryOf(searchParams, 'cursor', 'q', 'tags');
  return (
    <WithView project={(await params).project} name="repository" params={{ tags }} also={['commits', page]}>
      <MoreMessages messages={{ checkpoints: messages.checkpoints }}>
        <CheckpointsScreen />
      </MoreMessages>
    </WithView>
  );
}
