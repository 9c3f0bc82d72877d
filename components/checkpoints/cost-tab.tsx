import { CircleDollarSign } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { PhaseCost } from '@/lib/checkpoints/costs';
import type { Repository } from '@/lib/checkpoints/overview';
import { money } from '@/messages/labels';
import { EmptyState } from '../ui/empty-state';
import { Card } from '../ui/page';
import { type Stat, Stats } from '../ui/stats';

const MARKS = {
  kept: 'bg-action',
  rolledBack: 'hatched',
  estimated: 'w-0.5 bg-ink',
};
const AMOUNTS = ['estimated', 'kept', 'rolledBack'] as const;

export function CostTab({ repository: { costs } }: { repository: Repository }): ReactNode {
  const t = useTranslations();
  const { estimate, phases } = costs;
  if (costs.spent === null && phases.every((phase) => AMOUNTS.every((name) => phase[name] === null)))
    return (
      <Card>
        <EmptyState
          icon={CircleDollarSign}
          title={t('checkpoints.cost.empty')}
          text={t('checkpoints.cost.emptyText')}
        />
      </Card>
    );
  const stats: Stat[] = [
    ...(['spent', 'kept', 'rolledBack'] as const).map((name) => ({
      label: t(`checkpoints.cost.${name}`),
      value: money(t, costs[name]),
      unknown: costs[name] === null,
      note: t(`checkpoints.cost.${name}Text`),
    })),
    {
      label: t('checkpoints.cost.accuracy'),
      value: estimate ? t('checkpoints.cost.percent', { share: estimate.accuracy / 100 }) : t('common.unknown'),
      unknown: !estimate,
      note: estimate
        ? t('checkpoints.cost.accuracyText', {
            actual: money(t, estimate.actual),
            estimated: money(t, estimate.estimated),
          })
        : undefined,
    },
  ];
  return (
    <>
      <Stats stats={stats} />
      {phases.length > 0 && <PhaseChart phases={phases} />}
    </>
  );
}

function PhaseChart({ phases }: { phases: PhaseCost[] }): ReactNode {
  const t = useTranslations();
  const most = Math.max(
    ...phases.flatMap(({ estimated, kept, rolledBack }) => [estimated ?? 0, (kept ?? 0) + (rolledBack ?? 0)]),
  );
  const legend = (
    <p className="flex flex-wrap gap-x-4 text-muted text-xs">
      {AMOUNTS.map((name) => (
        <span key={name} className="flex items-center gap-1.5">
          <span className={`h-3 rounded-xs ${name === 'estimated' ? '' : 'w-3'} ${MARKS[name]}`} />
          {t(`checkpoints.cost.${name}`)}
        </span>
      ))}
    </p>
  );
  return (
    <Card title={t('checkpoints.cost.byPhase')} tools={legend}>
      <table className="data-table table-fixed">
        <thead>
          <tr>
            <th>{t('common.column.phase')}</th>
            {AMOUNTS.map((name) => (
              <th key={name} className="w-19 pl-0 text-right last:w-22 sm:w-28 sm:last:w-28">
                {t(`checkpoints.cost.${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {phases.map((each) => (
            <tr key={each.phase} className="relative max-lg:*:pb-8">
              <td>
                <div className="grid items-center gap-x-4 lg:grid-cols-[13rem_1fr]">
                  <span className="wrap-break-word min-w-0 max-sm:-mr-3 lg:truncate">
                    <span className="mr-2 font-medium tabular-nums">{each.phase}</span>
                    {each.name}
                  </span>
                  <Bar phase={each} most={most || 1} />
                </div>
              </td>
              {AMOUNTS.map((name) => (
                <td
                  key={name}
                  className={`pl-0 text-right tabular-nums ${each[name] === null ? 'text-muted text-xs' : ''}`}
                >
                  {hasNone(each, name) ? '–' : money(t, each[name])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

/** Where there is nothing to know: no rollback touched the phase, or one took all of it. */
function hasNone(phase: PhaseCost, name: (typeof AMOUNTS)[number]): boolean {
  return phase[name] === null && (name === 'rolledBack' || (name === 'kept' && phase.rolledBack !== null));
}

/** The figures beside it say the same in words. */
function Bar({ phase, most }: { phase: PhaseCost; most: number }): ReactNode {
  const share = (amount: number): string => `${(amount / most) * 100}%`;
  return (
    <div aria-hidden className="flex h-3.5 gap-0.5 max-lg:absolute max-lg:inset-x-3 max-lg:bottom-3 lg:relative">
      {(['kept', 'rolledBack'] as const).map((name) =>
        phase[name] ? (
          <span key={name} className={`rounded-xs ${MARKS[name]}`} style={{ width: share(phase[name]) }} />
        ) : null,
      )}
      {phase.estimated !== null && (
        <span
          className={`absolute -inset-y-1 -ml-px rounded-full ring-1 ring-surface ${MARKS.estimated}`}
          style={{ left: share(phase.estimated) }}
        />
      )}
    </div>
  );
}
