import type { ReactNode } from 'react';
import { chosenLanguage, titled, WithMessages } from '@/app/_server/language';
import { SettingsScreen } from '@/components/settings/settings-screen';
import { localeNamed } from '@/runtime/language';

export const generateMetadata = titled('web.nav.settings');

export default async function SettingsPage(): Promise<ReactNode> {
  return (
    <WithMessages sections={['audit', 'team']}>
      <SettingsScreen language={localeNamed((await chosenLanguage()) ?? '')} />
    </WithMessages>
  );
}
