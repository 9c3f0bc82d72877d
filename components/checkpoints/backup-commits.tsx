import { GitPullRequestArrow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { shortCommit } from '@/lib/checkpoints/names';
import { openRequest } from '../change/request';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Time } from '../ui/time';
import { openPoints, revisionOf } from './points';

/** The commits whose work a backup has and the branch lacks, to bring back one by one. */
export function BackupCommits({ name }: { name: string }): ReactNode {
  const t = useTranslations('checkpoints');
  const { value, error, retry } = useView('backup', { name }, { refresh: 'on-return' });
  const [chosen, setChosen] = useState<string[]>([]);
  if (!value) return error ? <Failure notice={error} onRetry={retry} /> : <Loading label={t('reading')} />;
  const { commits, count } = value;
  return (
    <div className="border-t bg-subtle py-2 pr-3 pl-9">
      <div className="flex min-h-7 flex-wrap items-center justify-between gap-2">
        <p className="text-muted">{t('backups.lacking', { count: count ?? -1 })}</p>
        {commits.length > 0 && (
          <Button
            need="operator"
            size="small"
            icon={GitPullRequestArrow}
            disabled={chosen.length === 0}
            onClick={() => openRequest({ kind: 'checkpoint.pick', backup: name, commits: chosen.map(revisionOf) })}
          >
            {t('backups.bringBack', { count: chosen.length })}
          </Button>
        )}
      </div>
      <ul className="max-h-96 overflow-y-auto">
        {commits.map(({ id, subject, time }) => (
          <li key={id} className="flex items-center gap-2.5 p-1">
            <input
              type="checkbox"
              className="tick"
              aria-label={t('backups.choose', { commit: shortCommit(id), subject })}
              checked={chosen.includes(id)}
              onChange={({ target }) =>
                setChosen(target.checked ? [...chosen, id] : chosen.filter((each) => each !== id))
              }
            />
            <span className="font-mono text-[11px] text-muted">{shortCommit(id)}</span>
            <button
              type="button"
              className="wrap-anywhere text-link min-h-6 decoration-transparent"
              onClick={() => openPoints({ to: revisionOf(id) })}
            >
              {subject || shortCommit(id)}
            </button>
            <span className="ml-auto text-muted text-xs max-sm:hidden">
              <Time value={time} />
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
