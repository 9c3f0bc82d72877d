import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useNow } from '../shell/clock';

const MINUTE_MS = 60_000;

/** Relative, with the exact local time on hover. Where there is no hovering, as on paper, `exact` spells it out. */
export function Time({ value, exact = false }: { value: number | string; exact?: boolean }): ReactNode {
  const t = useTranslations('web');
  const format = useFormatter();
  const now = useNow();
  const date = new Date(value);
  if (!date.getTime()) return <span>{t('undated')}</span>;
  // The clock ticks coarsely, so what has just happened can lie a little ahead of it.
  const recent = Math.abs(now - date.getTime()) < MINUTE_MS;
  const relative = recent ? t('justNow') : format.relativeTime(date, now);
  return (
    <time
      dateTime={date.toISOString()}
      title={format.dateTime(date, { dateStyle: 'full', timeStyle: 'long' })}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {exact ? format.dateTime(date, { dateStyle: 'medium', timeStyle: 'short' }) : relative}
    </time>
  );
}
