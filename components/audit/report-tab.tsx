import { CalendarCheck, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { Chain } from '@/lib/audit/chains';
import type { BareEntry } from '@/lib/audit/read';
import type { Tally } from '@/lib/audit/tally';
import { actorLabel, subjectName } from '@/messages/audit';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Card } from '../ui/page';
import { Stats } from '../ui/stats';
import { AuditTable } from './audit-table';
import { ChainList } from './chain-list';
import { FilterBar } from './filter-bar';
import { reportFilter } from './filter-keys';
import { useFilter, useProjectNames } from './use-filter';

type Report = ViewData<'auditReport'>;

const MOST_NAMED = 8;

export function ReportTab({ chains }: { chains: Chain[] | undefined }): ReactNode {
  const [t, words] = [useTranslations('audit'), useTranslations()];
  const format = useFormatter();
  const projects = useProjectNames();
  const filter = reportFilter(useFilter());
  const { value: report, error, retry } = useView('auditReport', filter, { refresh: 'on-return' });
  const { since: _, until: __, project, ...others } = filter;
  const day = (time: number): string => format.dateTime(time, { dateStyle: 'medium' });
  return (
    <>
      <FilterBar filter={filter} report />
      {error && <Failure notice={error} onRetry={retry} />}
      {!report && !error && <Loading label={t('loading')} />}
      {report && (
        <>
          <div className="mt-1 flex flex-wrap items-center justify-between gap-2">
            <div>
              <h2 className="font-semibold text-[15px]" suppressHydrationWarning>
                {report.since === null
                  ? t('report.titleUntil', { until: day(report.until) })
                  : t('report.title', { since: day(report.since), until: day(report.until) })}
              </h2>
              <p className="wrap-anywhere text-muted">
                {[projects.get(project ?? '') ?? t('report.allProjects'), ...Object.values(others)]
                  .filter(Boolean)
                  .join(' · ')}
              </p>
            </div>
            <Button icon={Printer} className="print:hidden" onClick={() => window.print()}>
              {t('report.print')}
            </Button>
          </div>
          <Figures report={report} />
          {report.silent.length > 0 && (
            <Callout
              tone="info"
              title={t('report.silent', { count: report.silent.length })}
              text={t('report.silentText', {
                names: format.list(report.silent.slice(0, MOST_NAMED)),
                more: Math.max(0, report.silent.length - MOST_NAMED),
              })}
            />
          )}
          {report.rollbacks === 0 ? (
            <Card>
              <EmptyState icon={CalendarCheck} title={t('report.none')} text={t('report.noneText')} />
            </Card>
          ) : (
            <>
              <div className="grid gap-4 sm:grid-cols-2">
                <Ranking
                  title={t('report.bySubject')}
                  tallies={report.bySubject}
                  nameOf={(entry) => subjectName(entry, projects)}
                  noteOf={({ subject, projectId }) =>
                    subject.kind === 'repository' ? t('kind.repository') : projects.get(projectId)
                  }
                />
                <Ranking
                  title={t('report.byActor')}
                  tallies={report.byActor}
                  nameOf={(entry) => actorLabel(words, entry) ?? t('nobodyNamed')}
                />
              </div>
              <Card>
                <AuditTable entries={report.entries} report />
              </Card>
              {report.entries.length < report.rollbacks && (
                <p className="text-muted">{t('report.cut', { count: report.entries.length })}</p>
              )}
            </>
          )}
          {chains && (
            <Card title={t('tab.integrity')}>
              <ChainList chains={chains} exact />
            </Card>
          )}
        </>
      )}
    </>
  );
}

function Figures({ report: { rollbacks, attempts, scored, undone, cost } }: { report: Report }): ReactNode {
  const t = useTranslations('audit.report');
  const format = useFormatter();
  return (
    <Stats
      stats={[
        { label: t('rollbacks'), value: format.number(rollbacks), note: t('attempts', { count: attempts }) },
        scored.count > 0
          ? { label: t('helped'), value: t('share', scored), note: t('helpedNote') }
          : { label: t('helped'), value: t('unscored'), unknown: true },
        { label: t('undone'), value: format.number(undone) },
        cost === null
          ? { label: t('cost'), value: t('noCost'), unknown: true }
          : { label: t('cost'), value: format.number(cost, { style: 'currency', currency: 'USD' }) },
      ]}
    />
  );
}

interface RankingProps {
  title: string;
  tallies: Tally[];
  nameOf: (entry: BareEntry) => string;
  noteOf?: (entry: BareEntry) => string | undefined;
}

function Ranking({ title, tallies, nameOf, noteOf }: RankingProps): ReactNode {
  const format = useFormatter();
  return (
    <Card title={title}>
      <ol className="flex flex-col gap-2 p-3">
        {tallies.map(({ latest, count }) => (
          <li key={latest.id} className="grid grid-cols-[minmax(0,3fr)_minmax(0,2fr)_auto] items-center gap-3">
            <span className="wrap-anywhere line-clamp-2">
              {nameOf(latest)} <span className="text-muted text-xs">{noteOf?.(latest)}</span>
            </span>
            <span
              aria-hidden
              className="h-1.5 rounded-full bg-action [print-color-adjust:exact]"
              style={{ width: `${(100 * count) / (tallies[0]?.count ?? 1)}%` }}
            />
            <span className="min-w-6 text-right font-medium tabular-nums">{format.number(count)}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
