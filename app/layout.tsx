import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import { LOCALE, messages, t } from '@/messages';
import './globals.css';

export const dynamic = 'force-dynamic';

export const metadata: Metadata = { title: { default: t('common.product'), template: `%s · ${t('common.product')}` } };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  const { cli, review, findings, checkpoints, rules, audit, overview, ...forBrowser } = messages;
  return (
    <html lang={LOCALE}>
      <body>
        <Providers
          locale={LOCALE}
          messages={forBrowser}
          timeZone={Intl.DateTimeFormat().resolvedOptions().timeZone}
          now={Date.now()}
        >
          {children}
        </Providers>
      </body>
    </html>
  );
}
