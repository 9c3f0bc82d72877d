import Link from 'next/link';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import { actionLabel, actorLabel, subjectName, targetLabel } from '@/messages/audit';
import { money } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { EntryBadges } from '../audit/entry-parts';
import { useProjectNames } from '../audit/use-filter';
import { setUrlState, useProjectId } from '../hooks/use-url-state';
import { LinkButton } from '../ui/link-button';
import { Card } from '../ui/page';
import { Segmented } from '../ui/segmented';
import { Stats } from '../ui/stats';
import { Time } from '../ui/time';
import { rollbacksOf } from './concerns';
import { RollbackChart } from './rollback-chart';

const PERIODS = [7, 30, 90];
const USUAL = '30d';
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;
const ROW = 'flex min-h-13 items-center gap-3 px-3 py-2 -outline-offset-2 hover:bg-subtle';

interface Props {
  trends: ViewData<'overview'>;
  filter: Record<'project' | 'since', string | undefined>;
}

export function TrendsSection({ trends, filter: { project, since = USUAL } }: Props): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [here, projects] = [useProjectId(), useProjectNames()];
  const { rollbacks, undone, liveFor, cost, bySubject, recent } = trends;
  const span = (ms: number | undefined): string => {
    if (ms === undefined) return rollbacks === 0 ? '—' : t('common.unknown');
    const [unit, size] = UNITS.find(([, each]) => ms >= each) ?? UNITS[3];
    return format.number(ms / size, {
      style: 'unit',
      unit,
      unitDisplay: 'long',
      maximumFractionDigits: ms < 10 * size && unit !== 'second' ? 1 : 0,
    });
  };
  const nothing = <p className="px-3 py-8 text-center text-muted">{t('overview.nothing')}</p>;
  return (
    <>
      <div className="mt-3 flex flex-wrap items-center justify-between gap-2">
        <h2 className="font-semibold text-[15px]">{t('overview.rollbacks')}</h2>
        <Segmented
          label={t('overview.period')}
          value={since}
          options={PERIODS.map((days) => ({ value: `${days}d`, label: t('overview.days', { days }) }))}
          onChange={(next) => setUrlState({ since: next === USUAL ? null : next })}
        />
      </div>
      <Stats
        stats={[
          {
            label: t('overview.rollbacks'),
            value: format.number(rollbacks),
            note: t('overview.undone', { count: undone }),
          },
          {
            label: t('overview.liveMedian'),
            value: span(liveFor?.median),
            unknown: !liveFor,
            note: t('overview.liveMedianText'),
          },
          {
            label: t('overview.liveLongest'),
            value: span(liveFor?.longest),
            unknown: !liveFor,
            note: t('overview.liveLongestText'),
          },
          {
            label: t('overview.cost'),
            value: rollbacks === 0 ? '—' : money(t, cost),
            unknown: cost === null,
            note: t('overview.costText'),
          },
        ]}
      />
      <RollbackChart trends={trends} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[2fr_3fr]">
        <Card title={t('audit.report.bySubject')}>
          {bySubject.length === 0 && nothing}
          <div className="divide-y">
            {bySubject.map(({ count, latest }) => (
              <Link key={latest.id} href={rollbacksOf(latest, since)} prefetch={false} className={ROW}>
                <span className="wrap-anywhere min-w-0 flex-1">
                  <span className="line-clamp-1 font-medium">{subjectName(latest, projects)}</span>
                  <span className="block text-muted text-xs">{projects.get(latest.projectId)}</span>
                </span>
                <span className="font-semibold tabular-nums">{t('overview.times', { count })}</span>
              </Link>
            ))}
          </div>
        </Card>
        <Card
          title={t('overview.recent')}
          tools={
            <LinkButton size="small" variant="quiet" href={routes.audit(here, { project })}>
              {t('web.change.seeAudit')}
            </LinkButton>
          }
        >
          {recent.length === 0 && nothing}
          <div className="divide-y">
            {recent.map((entry) => (
              <Link
                key={entry.id}
                href={routes.audit(here, { entry: String(entry.id) })}
                prefetch={false}
                className={ROW}
              >
                <span className="wrap-anywhere min-w-0 flex-1">
                  <span className="flex flex-wrap items-center gap-x-2">
                    <span className="line-clamp-1 font-medium">{subjectName(entry, projects)}</span>
                    <EntryBadges entry={entry} />
                  </span>
                  <span className="line-clamp-1 text-muted text-xs">
                    {[actionLabel(t, entry.action), actorLabel(t, entry), targetLabel(t, entry), entry.reason]
                      .filter(Boolean)
                      .join(' · ')}
                  </span>
                </span>
                <span className="text-muted text-xs">
                  <Time value={entry.time} />
                </span>
              </Link>
            ))}
          </div>
        </Card>
      </div>
    </>
  );
}
