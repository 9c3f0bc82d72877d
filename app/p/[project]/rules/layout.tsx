import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { MoreMessages } from '@/components/shell/more-messages';
import { messages, t } from '@/messages';

export const metadata: Metadata = { title: t('web.nav.rules') };

export default function RulesLayout({ children }: { children: ReactNode }): ReactNode {
  return <MoreMessages messages={{ rules: messages.rules }}>{children}</MoreMessages>;
}
