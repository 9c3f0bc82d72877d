import { History } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { ChangedItem } from '@/lib/plans/since';
import { subjectIdOf } from '@/lib/rules/terms';
import { versionLabel } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { openRequest } from '../change/request';
import { useExplain } from '../hooks/use-explain';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { VersionsHost } from '../skills/versions-host';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { useGrowing } from '../ui/growing';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Time } from '../ui/time';

const TONES: Record<ChangedItem['change'], Tone> = {
  changed: 'neutral',
  deleted: 'bad',
  added: 'good',
  unknown: 'warn',
};

function canGoBack({ change, problem }: ChangedItem): boolean {
  return change !== 'unknown' && !problem;
}

export function ChangedList({ time, items }: { time: number; items: ChangedItem[] }): ReactNode {
  const t = useTranslations();
  const [query, compared] = [useUrlValue('q'), useUrlValue('of')];
  // Going back removes what is new, so that waits for a tick of the user's.
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const isTicked = (item: ChangedItem): boolean => canGoBack(item) && (choices[item.id] ?? item.change !== 'added');
  const found = items.filter(({ name, path }) => matchesQuery(query, [name, path]));
  const { shown, more } = useGrowing(found);
  const ticked = found.filter(isTicked).map(({ id }) => id);
  const tick = (some: ChangedItem[], on: boolean): void =>
    setChoices({ ...choices, ...Object.fromEntries(some.map(({ id }) => [id, on])) });
  return (
    <Card title={t('web.since.count', { count: items.length })} tools={<Search label={t('web.since.search')} />}>
      {found.length === 0 ? (
        <NoMatches query={query} />
      ) : (
        <table className="data-table table-fixed">
          <thead>
            <tr>
              <th className="w-9">
                <input
                  type="checkbox"
                  className="tick block"
                  aria-label={t('web.since.tickAll')}
                  checked={ticked.length > 0 && ticked.length === found.filter(canGoBack).length}
                  onChange={({ target }) => tick(found, target.checked)}
                />
              </th>
              <th className="pl-0">{t('web.since.what')}</th>
              <th className="w-64 max-lg:hidden">{t('web.since.versions')}</th>
              <th className="w-32 max-md:hidden">{t('common.column.changed')}</th>
              <th className="w-24">
                <span className="sr-only">{t('common.column.action')}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {shown.map((item) => (
              <Row key={item.id} item={item} ticked={isTicked(item)} onTick={(on) => tick([item], on)} />
            ))}
          </tbody>
        </table>
      )}
      {more}
      <div className="sticky bottom-0 flex flex-wrap items-center justify-between gap-2 border-t bg-subtle px-3 py-2">
        <p className="text-muted">{t('web.since.oneUndo')}</p>
        <Button
          need="operator"
          variant="primary"
          icon={History}
          disabled={ticked.length === 0}
          onClick={() => openRequest({ kind: 'project.rollback', time, items: ticked })}
        >
          {t('web.since.rollBack', { count: ticked.length })}
        </Button>
      </div>
      <VersionsHost id={compared} name={items.find(({ id }) => id === compared)?.name ?? ''} />
    </Card>
  );
}

function Row({
  item,
  ticked,
  onTick,
}: {
  item: ChangedItem;
  ticked: boolean;
  onTick: (on: boolean) => void;
}): ReactNode {
  const t = useTranslations();
  const [project, explain] = [useProjectId(), useExplain()];
  const { id, kind, name, path, change, earlier, now, changedAt, problem } = item;
  return (
    <tr>
      <td>
        <input
          type="checkbox"
          className="tick block"
          aria-label={t('web.since.tick', { name })}
          disabled={!canGoBack(item)}
          checked={ticked}
          onChange={({ target }) => onTick(target.checked)}
        />
      </td>
      <td className="wrap-anywhere pl-0">
        <div className="flex flex-wrap items-center gap-x-2">
          <Link
            href={
              kind === 'rule'
                ? routes.rule(project, { scope: path, rule: id.slice(subjectIdOf(path).length + 1) })
                : routes[kind](project, id)
            }
            prefetch={false}
            className="text-link font-medium decoration-transparent"
          >
            {name}
          </Link>
          <Badge tone={TONES[change]}>{t(`web.since.change.${change}`)}</Badge>
        </div>
        <p className="text-muted text-xs">
          {[t(`web.since.kind.${kind}`), path !== name && path, problem && explain(problem).message]
            .filter(Boolean)
            .join(' · ')}
        </p>
      </td>
      <td className="truncate text-muted text-xs max-lg:hidden">
        {change === 'unknown' ? (
          t(kind === 'rule' ? 'web.since.undated' : 'web.since.unknown')
        ) : (
          <span className="font-mono">{`${versionLabel(t, earlier)} → ${versionLabel(t, now)}`}</span>
        )}
      </td>
      <td className="text-muted max-md:hidden">
        <Time value={changedAt} />
      </td>
      <td className="pl-0 text-right">
        {earlier && now && kind !== 'rule' && (
          <Button
            size="small"
            variant="quiet"
            aria-label={t('web.files.changesIn', { name })}
            onClick={() => setUrlState({ of: id, a: earlier, b: 'current' })}
          >
            {t('web.diff.label')}
          </Button>
        )}
      </td>
    </tr>
  );
}
