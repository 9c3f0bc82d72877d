import { useTranslations } from 'use-intl';
import type { Notice } from '@/lib/errors';
import { type Explained, explain } from '@/messages/explain';

export function useExplain(): (notice: Notice) => Explained {
  const t = useTranslations();
  return (notice) => explain(t, notice);
}
