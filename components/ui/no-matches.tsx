import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { setUrlState } from '../hooks/use-url-state';
import { Button } from './button';
import { EmptyState } from './empty-state';

export function NoMatches({ query }: { query: string }): ReactNode {
  const t = useTranslations('web.search');
  return (
    <EmptyState icon={SearchX} title={t('none', { query })} text={t('noneText')}>
      <Button onClick={() => setUrlState({ q: null })}>{t('clear')}</Button>
    </EmptyState>
  );
}
