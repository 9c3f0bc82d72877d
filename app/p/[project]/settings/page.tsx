import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SettingsScreen } from '@/components/settings/settings-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.settings') };

export default function SettingsPage(): ReactNode {
  return <SettingsScreen />;
}
