import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RuleHistory, RuleVersion } from '@/lib/rules/history';
import { sameContent } from '@/lib/rules/terms';
import { authorLabel, supersedesLabel } from '@/messages/rules';
import { openRequest } from '../change/request';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { useGrowing } from '../ui/growing';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { CURRENT_ROW, RailCell } from '../ui/rail';
import { matchesQuery, Search } from '../ui/search';
import { Time } from '../ui/time';
import { Facts, Priority, RULE_TEXT } from './rule-text';
import type { Place } from './use-place';

export function VersionsCard({ place, history: { id, versions } }: { place: Place; history: RuleHistory }): ReactNode {
  const t = useTranslations();
  const query = useUrlValue('q');
  const found = versions.filter(({ label, text, category, actor, reason }) =>
    matchesQuery(query, [`v${label}`, text, category, actor, reason]),
  );
  const { shown, more } = useGrowing(found);
  const active = versions.filter((version) => version.active);
  return (
    <Card
      title={t('web.timeline.count', { count: versions.length })}
      tools={<Search label={t('web.timeline.search')} />}
    >
      {found.length === 0 ? (
        <NoMatches query={query} />
      ) : (
        <table className="data-table table-fixed">
          <thead>
            <tr>
              <th className="w-14 text-center">{t('common.column.row')}</th>
              <th className="pl-0">{t('common.rule.column.rule')}</th>
              <th className="w-36 max-lg:hidden">{t('common.column.date')}</th>
              <th className="w-22 sm:w-32">
                <span className="sr-only">{t('common.column.action')}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {shown.map((version) => (
              <Row
                key={version.id}
                version={version}
                previous={versions[versions.indexOf(version) + 1]}
                onRollBack={
                  active.length === 1 && sameContent(active[0], version)
                    ? null
                    : () => openRequest({ kind: 'rule.rollback', ...place, group: id, version: version.label })
                }
              />
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Card>
  );
}

interface RowProps {
  version: RuleVersion;
  previous: RuleVersion | undefined;
  /** Null where that would change nothing. */
  onRollBack: (() => void) | null;
}

function Row({ version, previous, onRollBack }: RowProps): ReactNode {
  const t = useTranslations();
  const { label, text, category, priority, active, time, restores, supersedes, reason, ended } = version;
  const showChange = (): void => {
    setUrlState({ a: previous?.label ?? null, b: label });
    window.scrollTo({ top: 0 });
  };
  return (
    <tr className={clsx('group', active && CURRENT_ROW)}>
      <RailCell look={active ? 'current' : 'plain'}>{version.version}</RailCell>
      <td className="pl-0">
        <p className={clsx(RULE_TEXT, active && 'font-medium')}>{text}</p>
        <Facts>
          {active && <Badge tone="accent">{t('rules.active')}</Badge>}
          {label.includes('@') && <span className="font-mono">{t('common.rule.version', { version: label })}</span>}
          <Priority value={priority} />
          <span>{category}</span>
          {restores && <span>{t('common.rule.restores', { version: restores })}</span>}
          {supersedes.length > 0 && <span>{supersedesLabel(t, supersedes)}</span>}
          <span className="lg:hidden">{authorLabel(t, version)}</span>
          <span className="lg:hidden">
            <Time value={time} />
          </span>
          {previous && (
            <button
              type="button"
              className="text-link"
              aria-label={t('rules.history.changesIn', { version: label })}
              onClick={showChange}
            >
              {t('rules.history.changes')}
            </button>
          )}
        </Facts>
        {reason && <p className="wrap-anywhere mt-1 text-muted">{t('rules.history.reason', { reason })}</p>}
        {ended?.how === 'removed' && <Removal ended={ended} />}
      </td>
      <td className="text-muted max-lg:hidden">
        <Time value={time} />
        <p className="truncate text-xs">{authorLabel(t, version)}</p>
      </td>
      <td className="pl-0 text-right">
        {onRollBack && (
          <Button
            need="operator"
            size="small"
            aria-label={t('rules.history.rollBackTo', { version: label })}
            onClick={onRollBack}
          >
            {t('web.timeline.rollBack')}
          </Button>
        )}
        {!onRollBack && !active && (
          <span title={t('web.timeline.sameText')} className="text-muted text-xs">
            {t('web.timeline.same')}
          </span>
        )}
      </td>
    </tr>
  );
}

function Removal({ ended: { time, actor, reason } }: { ended: NonNullable<RuleVersion['ended']> }): ReactNode {
  const t = useTranslations('rules');
  return (
    <Facts className="mt-1.5">
      <Badge>{t('removed')}</Badge>
      {time === null ? <span>{t('history.undated')}</span> : <Time value={time} />}
      {actor && <span>{actor}</span>}
      {reason && <span>{t('history.reason', { reason })}</span>}
    </Facts>
  );
}
