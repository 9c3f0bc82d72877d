import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { titled, WithMessages } from '@/app/_server/language';
import { SignInScreen } from '@/components/team/sign-in-screen';
import { currentTeam } from '@/runtime/team';

export const generateMetadata = titled('team.signIn.title');

export default function SignInPage(): ReactNode {
  if (!currentTeam()) notFound();
  return (
    <WithMessages sections={['team']}>
      <SignInScreen />
    </WithMessages>
  );
}
