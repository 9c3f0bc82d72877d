import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SettingsScreen } from '@/components/settings/settings-screen';
import { MoreMessages } from '@/components/shell/more-messages';
import { messages, t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.settings') };

export default function SettingsPage(): ReactNode {
  return (
    <MoreMessages messages={{ audit: messages.audit }}>
      <SettingsScreen />
    </MoreMessages>
  );
}
