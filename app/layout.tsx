import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import { requestLanguage } from './_server/language';
import './globals.css';

export const dynamic = 'force-dynamic';

export async function generateMetadata(): Promise<Metadata> {
  const product = (await requestLanguage()).t('common.product');
  return { title: { default: product, template: `%s · ${product}` }, icons: '/icon.svg' };
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { locale, messages } = await requestLanguage();
  const { cli, review, findings, checkpoints, rules, audit, overview, team, ...forBrowser } = messages;
  return (
    <html lang={locale}>
      <body>
        <Providers
          locale={locale}
          messages={JSON.stringify(forBrowser)}
          timeZone={Intl.DateTimeFormat().resolvedOptions().timeZone}
          now={Date.now()}
        >
          {children}
        </Providers>
      </body>
    </html>
  );
}
