import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ScoreChange } from '@/lib/scoring/comparison';
import { sourceLabel } from '@/messages/scores';
import { Delta } from './delta';

interface Props {
  scores: ScoreChange;
  /** The manifest's totals, which are named apart where the scores are another evaluator's. */
  stored?: [number | undefined, number | undefined];
}

/** The six dimensions, before and after, in one band. */
export function ScoreStrip({ scores, stored = [undefined, undefined] }: Props): ReactNode {
  const t = useTranslations();
  const [a = '—', b = '—'] = stored;
  return (
    <section aria-label={t('web.scores.changes')} className="@container">
      <dl className="grid @2xl:grid-cols-6 grid-cols-3 gap-px overflow-hidden rounded-lg border bg-line">
        {scores.dimensions.map(({ dimension, a: before, b: after, delta, significant }) => (
          <div key={dimension} className="min-w-0 bg-surface px-2.5 py-1.5">
            <dt className="truncate text-muted text-xs">{t(`common.dimension.${dimension}`)}</dt>
            <dd className="flex flex-wrap items-baseline justify-between gap-x-1.5 tabular-nums">
              {after === null ? (
                <span className="truncate text-muted text-xs leading-5">{t('common.needsModel')}</span>
              ) : (
                <span className="whitespace-nowrap font-medium">{delta ? `${before} → ${after}` : after}</span>
              )}
              {!!delta && <Delta delta={delta} significant={significant} />}
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-1 text-muted text-xs">
        {scores.dimensions.some(({ significant }) => significant) && `${t('common.significance')} `}
        {t('common.scoresFrom', { source: sourceLabel(t, scores) })}{' '}
        {scores.source !== 'manifest' &&
          stored.some((score) => score !== undefined) &&
          t('web.scores.stored', { a, b })}
      </p>
    </section>
  );
}
