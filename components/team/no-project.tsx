'use client';

import { FolderOpen, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { useSignOut } from './account';
import { Doorway } from './account-form';

export function NoProject({ email }: { email: string }): ReactNode {
  const t = useTranslations();
  const signOut = useSignOut();
  return (
    <Doorway>
      <EmptyState
        icon={FolderOpen}
        heading="h1"
        title={t('team.noProject.title')}
        text={t('team.noProject.text', { email })}
      >
        <Button icon={LogOut} pending={signOut.pending} onClick={() => signOut.run(null)}>
          {t('web.account.signOut')}
        </Button>
      </EmptyState>
    </Doorway>
  );
}
