import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import { Card } from '../ui/page';

const DAY_MS = 86_400_000;
const MOST_DAYS = 366;

/** Each kind has a fill of its own as well as a colour. */
const SERIES = {
  skills: 'bg-action',
  rules: 'border border-good bg-good-mark',
  code: 'hatched',
  other: 'border border-muted bg-surface',
};
const NAMES = ['skills', 'rules', 'code', 'other'] as const;
const SERIES_OF = new Map<string, keyof typeof SERIES>([
  ['skill', 'skills'],
  ['rule', 'rules'],
  ['file', 'rules'],
  ['repository', 'code'],
]);

export function RollbackChart({ trends: { daily, since, until } }: { trends: ViewData<'overview'> }): ReactNode {
  const t = useTranslations('overview.chart');
  const format = useFormatter();
  const dayOf = (time: number): string => format.dateTime(time, { dateStyle: 'medium' });
  const byDay = Map.groupBy(daily, ({ time }) => dayOf(time));
  // Half-day steps land on every date, whatever the clocks do.
  const steps = Math.min(Math.round((until - since) / DAY_MS), MOST_DAYS) * 2;
  const days = [
    ...new Set(Array.from({ length: steps + 1 }, (_, at) => dayOf(until - ((steps - at) * DAY_MS) / 2))),
  ].map((day) => {
    const kinds = Map.groupBy(byDay.get(day) ?? [], ({ kind }) => SERIES_OF.get(kind) ?? 'other');
    const parts = NAMES.map((name) => ({
      name,
      count: kinds.get(name)?.reduce((sum, { count }) => sum + count, 0) ?? 0,
    })).filter(({ count }) => count > 0);
    const text = t('day', {
      day,
      parts: format.list(
        parts.map(({ name, count }) => `${t(name)} ${format.number(count)}`),
        { type: 'unit' },
      ),
    });
    return { day, parts, total: parts.reduce((sum, { count }) => sum + count, 0), text };
  });
  const most = Math.max(2, ...days.map(({ total }) => total));
  const busy = days.filter(({ total }) => total > 0);
  if (busy.length === 0)
    return (
      <Card title={t('title')}>
        <p className="px-3 py-8 text-center text-muted">{t('none')}</p>
      </Card>
    );
  const legend = (
    <p className="flex flex-wrap gap-x-4 text-muted text-xs">
      {NAMES.filter(
        (name) => name !== 'other' || busy.some(({ parts }) => parts.some((part) => part.name === name)),
      ).map((name) => (
        <span key={name} className="flex items-center gap-1.5">
          <span className={`size-3 rounded-xs ${SERIES[name]}`} />
          {t(name)}
        </span>
      ))}
    </p>
  );
  return (
    <Card title={t('title')} tools={legend}>
      <div
        role="img"
        aria-label={busy.map(({ text }) => text).join('; ')}
        className="grid grid-cols-[auto_1fr] gap-x-2 p-3 pt-5 text-[11px] text-muted"
      >
        <div className="-my-2.5 flex flex-col justify-between text-right tabular-nums">
          <span>{format.number(most)}</span>
          <span>{format.number(0)}</span>
        </div>
        <div className="flex h-28 border-edge border-t border-t-line border-b">
          {days.map(({ day, parts, total, text }) => (
            <div
              key={day}
              title={total > 0 ? text : day}
              className="flex min-w-0 flex-1 flex-col-reverse items-center gap-px hover:bg-subtle"
            >
              {parts.map(({ name, count }) => (
                <span
                  key={name}
                  className={`w-3/4 max-w-8 rounded-xs ${SERIES[name]}`}
                  style={{ height: `${(count / most) * 100}%` }}
                />
              ))}
            </div>
          ))}
        </div>
        <p className="col-start-2 mt-1 flex justify-between">
          <span>{days[0]?.day}</span>
          <span>{days.at(-1)?.day}</span>
        </p>
      </div>
    </Card>
  );
}
