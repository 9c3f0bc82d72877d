import { Archive, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Backup } from '@/lib/checkpoints/backups';
import type { Repository, SavedWork } from '@/lib/checkpoints/overview';
import { openRequest } from '../change/request';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { useGrowing } from '../ui/growing';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Time } from '../ui/time';
import { BackupCommits } from './backup-commits';
import { openPoints } from './points';

const ITEM = 'flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5';

export function BackupsTab({ repository: { backups, savedWork } }: { repository: Repository }): ReactNode {
  const t = useTranslations('checkpoints.backups');
  const query = useUrlValue('q');
  const branches = useGrowing(
    backups.filter(({ name, subject, branch }) => matchesQuery(query, [name, subject, branch])),
  );
  const works = useGrowing(
    savedWork.filter(({ reason, files }) => matchesQuery(query, [reason, ...files.map((file) => file.path)])),
  );
  if (backups.length + savedWork.length === 0)
    return (
      <Card>
        <EmptyState icon={Archive} title={t('empty')} text={t('emptyText')} />
      </Card>
    );
  return (
    <>
      <div className="flex">
        <Search label={t('search')} />
      </div>
      {branches.shown.length + works.shown.length === 0 && <NoMatches query={query} />}
      {works.shown.length > 0 && (
        <Card title={t('savedWork')}>
          <ul className="divide-y">
            {works.shown.map((work) => (
              <WorkItem key={work.operation} work={work} />
            ))}
          </ul>
          {works.more}
        </Card>
      )}
      {branches.shown.length > 0 && (
        <Card title={t('branches')}>
          <ul className="divide-y">
            {branches.shown.map((backup) => (
              <BackupItem key={backup.name} backup={backup} />
            ))}
          </ul>
          {branches.more}
        </Card>
      )}
    </>
  );
}

function WorkItem({
  work: { operation, action, time, branch, reason, files, returned },
}: {
  work: SavedWork;
}): ReactNode {
  const t = useTranslations();
  const paths = files
    .slice(0, 20)
    .map((file) => file.path)
    .join(', ');
  return (
    <li className={ITEM}>
      <div className="wrap-anywhere min-w-0 flex-1 basis-64">
        <p className="line-clamp-2">
          <span className="mr-2 font-medium">{t('checkpoints.backups.files', { count: files.length })}</span>
          <span className="font-mono text-muted text-xs">{paths}</span>
        </p>
        <p className="text-muted text-xs">
          <Time value={time} /> · {[t(`common.action.${action}`), branch, reason].filter(Boolean).join(' · ')}
        </p>
      </div>
      {returned && <Badge>{t('checkpoints.backups.returned')}</Badge>}
      <Button
        need="operator"
        size="small"
        aria-label={`${t('checkpoints.backups.return')}: ${paths}`}
        onClick={() => openRequest({ kind: 'work.return', operation })}
      >
        {t('checkpoints.backups.return')}
      </Button>
    </li>
  );
}

function BackupItem({ backup: { name, subject, time, branch } }: { backup: Backup }): ReactNode {
  const t = useTranslations();
  const open = useUrlValue('backup') === name;
  return (
    <li>
      <div className={ITEM}>
        <button
          type="button"
          aria-expanded={open}
          className="wrap-anywhere flex min-w-0 flex-1 basis-64 items-center gap-2 rounded text-left"
          onClick={() => setUrlState({ backup: open ? null : name })}
        >
          <ChevronRight aria-hidden className={`size-4 shrink-0 text-muted ${open ? 'rotate-90' : ''}`} />
          <span className="min-w-0">
            <span className="block font-medium font-mono text-xs">{name}</span>
            <span className="block text-muted text-xs">
              <Time value={time} /> · {[branch, subject].filter(Boolean).join(' · ')}
            </span>
          </span>
        </button>
        <Button size="small" variant="quiet" onClick={() => openPoints({ from: 'HEAD', to: name })}>
          {t('checkpoints.backups.compare')}
        </Button>
        <Button
          need="operator"
          size="small"
          aria-label={t('common.confirm.checkpoint.restore', { to: name })}
          onClick={() => openRequest({ kind: 'checkpoint.restore', backup: name })}
        >
          {t('common.action.checkpoint.restore')}
        </Button>
      </div>
      {open && <BackupCommits name={name} />}
    </li>
  );
}
