import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { titled, WithMessages } from '@/app/_server/language';
import { JoinScreen } from '@/components/team/join-screen';
import { currentTeam } from '@/runtime/team';

export const generateMetadata = titled('team.join.title');

export default function JoinPage(): ReactNode {
  if (!currentTeam()) notFound();
  return (
    <WithMessages sections={['team']}>
      <JoinScreen />
    </WithMessages>
  );
}
