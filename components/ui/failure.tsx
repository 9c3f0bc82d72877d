import { RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Notice } from '@/lib/errors';
import { useExplain } from '../hooks/use-explain';
import { Button } from './button';
import { EmptyState } from './empty-state';

/** Stands in for something that could not be loaded. Its children are other ways on. */
export function Failure({
  notice,
  onRetry,
  children,
}: {
  notice: Notice;
  onRetry: () => void;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations('web');
  const { message, hint } = useExplain()(notice);
  return (
    <div role="alert">
      <EmptyState icon={TriangleAlert} title={message} text={hint}>
        {children}
        <Button icon={RotateCw} onClick={onRetry}>
          {t('retry')}
        </Button>
      </EmptyState>
    </div>
  );
}
