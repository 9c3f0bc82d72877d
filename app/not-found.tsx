import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { requestLanguage } from './_server/language';

export default async function NotFound(): Promise<ReactNode> {
  const { t } = await requestLanguage();
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState icon={Compass} heading="h1" title={t('web.notFound.title')} text={t('web.notFound.text')}>
        <a href="/" className={buttonClass()}>
          {t('web.notFound.home')}
        </a>
      </EmptyState>
    </main>
  );
}
