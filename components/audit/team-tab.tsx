import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Coverage } from '@/lib/audit/sharing/team';
import { keyLabel } from '@/messages/audit';
import { useEarlyImport } from '../hooks/use-early-import';
import { useView } from '../hooks/use-view';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Card } from '../ui/page';
import { Time } from '../ui/time';
import { Breaks } from './chain-list';
import { loadTeamDialogs, SharingCard } from './sharing-card';

const TONES: Record<Coverage['status'], Tone> = {
  flagged: 'bad',
  never: 'warn',
  unconfirmed: 'warn',
  quiet: 'warn',
  sharing: 'good',
};

export function TeamTab(): ReactNode {
  const t = useTranslations();
  const coverage = useView('team', {}, { refresh: 'survey' }).value?.coverage;
  const [confirming, setConfirming] = useState<Coverage | null>(null);
  const dialogs = useEarlyImport(loadTeamDialogs, confirming !== null);
  return (
    <>
      <SharingCard />
      {coverage && (
        <Card title={t('audit.team.title')} tools={<p className="text-muted text-xs">{t('audit.team.text')}</p>}>
          {coverage.length === 0 ? (
            <EmptyState icon={Users} title={t('audit.team.none')} text={t('audit.team.noneText')} />
          ) : (
            <table className="data-table table-fixed">
              <thead>
                <tr>
                  <th>{t('common.column.person')}</th>
                  <th className="w-32 max-lg:hidden">{t('common.column.lastCommit')}</th>
                  <th className="w-32 max-lg:hidden">{t('common.column.key')}</th>
                  <th className="w-32 max-sm:hidden">{t('common.column.lastShared')}</th>
                  <th className="w-34 lg:w-60">{t('common.column.status')}</th>
                </tr>
              </thead>
              <tbody>
                {coverage.map((row, at) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: one person can share from two clones with one key
                  <Person key={at} row={row} onConfirm={() => setConfirming(row)} />
                ))}
              </tbody>
            </table>
          )}
        </Card>
      )}
      {confirming && dialogs && <dialogs.KeyDialog row={confirming} onClose={() => setConfirming(null)} />}
    </>
  );
}

function Person({ row, onConfirm }: { row: Coverage; onConfirm: () => void }): ReactNode {
  const t = useTranslations();
  const name = row.name ?? t('common.unknown');
  const shared = row.sharedAt ? <Time value={row.sharedAt} /> : t('common.never');
  return (
    <tr className="align-top">
      <td className="wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{name}</span>
          {row.own && <Badge>{t('common.thisMachine')}</Badge>}
        </p>
        <p className="text-muted text-xs">{row.email}</p>
        {row.key && <p className="font-mono text-muted text-xs lg:hidden">{keyLabel(row.key.slice(0, 12))}</p>}
        {row.sharedAt ? (
          <p className="text-muted text-xs sm:hidden">
            {t('common.column.lastShared')} {shared}
          </p>
        ) : null}
        <Breaks breaks={row.breaks} />
      </td>
      <td className="text-muted max-lg:hidden">{row.lastCommit ? <Time value={row.lastCommit} /> : '—'}</td>
      <td
        title={row.key ? keyLabel(row.key) : undefined}
        className="whitespace-nowrap font-mono text-muted text-xs leading-5 max-lg:hidden"
      >
        {row.key ? keyLabel(row.key.slice(0, 12)) : '—'}
      </td>
      <td className="text-muted max-sm:hidden">{shared}</td>
      <td>
        <div className="flex flex-wrap items-start justify-between gap-2">
          <Badge tone={TONES[row.status]} title={t(`audit.team.status.${row.status}`)}>
            {t(`common.coverage.${row.status}`)}
          </Badge>
          {!row.confirmed && row.sharedAt && (
            <Button
              need="admin"
              size="small"
              className="lg:-my-1"
              aria-label={t('audit.team.confirmOf', { name })}
              onClick={onConfirm}
            >
              {t('audit.team.confirm')}
            </Button>
          )}
        </div>
      </td>
    </tr>
  );
}
