import { Camera, Gauge, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Timeline, TimelineEvent, TimelineVersion } from '@/lib/skills/timeline';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { useExplain } from '../hooks/use-explain';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { useGrowing } from '../ui/growing';
import { LinkButton } from '../ui/link-button';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { usePicking, VersionsBar } from './picking';
import { type Columns, EventRow, UnsavedRow, VersionRow } from './timeline-rows';

/** Newest first, each rollback above the version that it followed. */
function inOrder({ versions, events }: Timeline): (TimelineVersion | TimelineEvent)[] {
  const after = (row: number): TimelineEvent[] => events.filter((event) => event.afterRow === row);
  return [...after(0), ...versions.flatMap((version) => [version, ...after(version.row)])].reverse();
}

function textsOf(item: TimelineVersion | TimelineEvent): (string | null)[] {
  if ('operation' in item) return [item.from, item.to, item.actor, item.reason];
  return [
    item.id,
    ...item.aliases,
    item.note,
    item.author,
    item.trigger,
    item.verdict,
    item.good?.note ?? null,
    ...item.dimensions,
  ];
}

export function TimelineCard({ timeline, scoreTitle }: { timeline: Timeline; scoreTitle: string | null }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const picking = usePicking(timeline);
  const explain = useExplain();
  const query = useUrlValue('q');
  const { versions, modifiedAt, empty, canSnapshot } = timeline;
  const items = inOrder(timeline).filter((item) => matchesQuery(query, textsOf(item)));
  const { shown, more } = useGrowing(items);
  const scored = scoreTitle !== null;
  const columns: Columns = {
    score: scored,
    dimension: versions.some((version) => version.dimensions.length > 0),
  };

  if (empty && versions.length === 0) {
    const { message, hint } = explain(empty);
    return (
      <Card>
        <EmptyState icon={History} title={message} text={scored ? hint : null}>
          {scored && (
            <>
              <LinkButton href={routes.evaluate(project, timeline.skill.id)} variant="primary" icon={Gauge}>
                {t('common.evaluateNow')}
              </LinkButton>
              <Button need="operator" icon={Camera} disabled={!canSnapshot} onClick={() => openChange('snapshot')}>
                {t('web.timeline.firstSnapshot')}
              </Button>
            </>
          )}
        </EmptyState>
      </Card>
    );
  }
  return (
    <Card
      title={t('web.timeline.count', { count: versions.length })}
      tools={<Search label={t('web.timeline.search')} />}
    >
      {items.length === 0 ? (
        <NoMatches query={query} />
      ) : (
        <table className="data-table table-fixed">
          <thead>
            <tr>
              <th className="w-7">
                <span className="sr-only">{t('web.skill.compare')}</span>
              </th>
              <th className="w-12 text-center">{t('common.column.row')}</th>
              <th className="pl-0">{t('common.column.version')}</th>
              {scored && <th className="w-42 max-sm:hidden">{scoreTitle}</th>}
              <th className="w-28 max-xl:hidden">{t('common.column.trigger')}</th>
              {columns.dimension && <th className="w-28 max-xl:hidden">{t('common.column.dimension')}</th>}
              <th className="w-32 max-lg:hidden">{t('common.column.date')}</th>
              <th className="w-26 sm:w-34">
                <span className="sr-only">{t('common.column.action')}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {modifiedAt !== null && !query && <UnsavedRow time={modifiedAt} columns={columns} picking={picking} />}
            {shown.map((item) =>
              'operation' in item ? (
                <EventRow key={item.operation} event={item} columns={columns} />
              ) : (
                <VersionRow
                  key={item.id}
                  skill={timeline.skill.id}
                  version={item}
                  columns={columns}
                  picking={picking}
                />
              ),
            )}
          </tbody>
        </table>
      )}
      {more}
      <VersionsBar picking={picking} />
      {empty && (
        <div className="flex min-h-11 flex-wrap items-center justify-between gap-2 border-t bg-subtle px-3 py-2 text-muted">
          {explain(empty).message}
          {scored && versions[0]?.source !== 'manifest' && (
            <LinkButton href={routes.evaluate(project, timeline.skill.id)} size="small" icon={Gauge}>
              {t('common.evaluateNow')}
            </LinkButton>
          )}
        </div>
      )}
    </Card>
  );
}
