import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ScoreSource } from '@/lib/scoring/evaluation';
import { setUrlState } from '../hooks/use-url-state';
import { Segmented } from '../ui/segmented';

/** Chooses whose scores are shown, where there is a choice. It is the address's `by`. */
export function SourceSwitch({ sources, source }: { sources: ScoreSource[]; source: ScoreSource }): ReactNode {
  const t = useTranslations('web.scores');
  if (sources.length < 2) return null;
  const options = sources.map((value) => ({ value, label: t(`source.${value}`) }));
  return <Segmented label={t('whose')} value={source} options={options} onChange={(by) => setUrlState({ by })} />;
}
