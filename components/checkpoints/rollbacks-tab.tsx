import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Repository } from '@/lib/checkpoints/overview';
import type { PastRollback } from '@/lib/checkpoints/rollbacks';
import { money } from '@/messages/labels';
import { useUrlValue } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { useGrowing } from '../ui/growing';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Time } from '../ui/time';
import { openPoints, revisionOf } from './points';
import { endsOf, UndoRollback } from './rollback-parts';

export function RollbacksTab({ repository: { rollbacks, costs } }: { repository: Repository }): ReactNode {
  const t = useTranslations();
  const query = useUrlValue('q');
  const found = rollbacks
    .map((rollback, place) => ({ ...rollback, key: rollbacks.length - place }))
    .filter((each) =>
      matchesQuery(query, [...Object.values(endsOf(t, each)), each.from, each.to, each.reason, each.actor]),
    );
  const { shown, more } = useGrowing(found);
  const priced = costs.spent !== null;
  if (rollbacks.length === 0)
    return (
      <Card>
        <EmptyState
          icon={History}
          title={t('checkpoints.rollbacks.empty')}
          text={t('checkpoints.rollbacks.emptyText')}
        />
      </Card>
    );
  return (
    <Card title={t('checkpoints.rollbacks.title')} tools={<Search label={t('checkpoints.rollbacks.search')} />}>
      {found.length === 0 ? (
        <NoMatches query={query} />
      ) : (
        <table className="data-table">
          <thead>
            <tr>
              <th className="max-md:hidden">{t('common.column.date')}</th>
              <th>{t('common.column.from')}</th>
              <th>{t('common.column.to')}</th>
              <th className="max-md:hidden">{t('common.column.reason')}</th>
              {priced && <th className="text-right max-lg:hidden">{t('checkpoints.cost.rolledBack')}</th>}
              <th>
                <span className="sr-only">{t('common.column.action')}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {shown.map((rollback) => (
              <Row key={rollback.key} rollback={rollback} priced={priced} />
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Card>
  );
}

function Row({ rollback, priced }: { rollback: PastRollback; priced: boolean }): ReactNode {
  const t = useTranslations();
  const { time, actor, reason, hard, way, cost, fromCommit, toCommit, operation } = rollback;
  const { from, to } = endsOf(t, rollback);
  const when = (
    <>
      <Time value={time ?? 0} />
      <p className="text-xs">{operation ? actor : t('checkpoints.rollbacks.fromAutopilot')}</p>
    </>
  );
  return (
    <tr>
      <td className="text-muted max-md:hidden">{when}</td>
      <td className="wrap-anywhere font-medium">
        {from}
        <div className="font-normal text-muted md:hidden">{when}</div>
      </td>
      <td className="wrap-anywhere">
        <span className="mr-2 font-medium">{to}</span>
        {hard && <Badge tone="bad">{t('web.repository.mode.hard')}</Badge>}
        {way === 'forward' && <Badge>{t('checkpoints.rollbacks.forward')}</Badge>}
        {way === 'restore' && <Badge>{t('common.action.checkpoint.restore')}</Badge>}
        <p className="text-muted md:hidden">{reason}</p>
      </td>
      <td className="wrap-anywhere w-2/5 max-md:hidden">
        {reason ?? <span className="text-muted">{t('checkpoints.rollbacks.noReason')}</span>}
      </td>
      {priced && (
        <td className="text-right tabular-nums max-lg:hidden">
          {cost !== null && cost < 0
            ? t('checkpoints.rollbacks.cameBack', { amount: money(t, -cost) })
            : money(t, cost)}
        </td>
      )}
      <td className="pl-0">
        <div className="flex items-center justify-end gap-x-1 max-lg:flex-wrap">
          {fromCommit && toCommit && (
            <Button
              size="small"
              variant="quiet"
              onClick={() => openPoints({ from: revisionOf(fromCommit), to: revisionOf(toCommit) })}
            >
              {t('web.diff.label')}
            </Button>
          )}
          <UndoRollback rollback={rollback} />
        </div>
      </td>
    </tr>
  );
}
