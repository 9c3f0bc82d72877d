import { Maximize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { shortCommit } from '@/lib/checkpoints/names';
import type { ListedCommit } from '@/lib/git/commits';
import { DiffView } from '../diff/diff-view';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import { fetchView, useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { Button } from '../ui/button';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { openPoints, revisionOf } from './points';

/** What a commit changed, against its first parent. */
export function CommitChanges({ commit }: { commit: ListedCommit }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const [to, parent] = [revisionOf(commit.id), commit.parents[0]];
  const openedLast = useUrlValue('expanded').endsWith(to);
  const { value, error, retry } = useView('commit', { commit: commit.id, parent }, { refresh: 'after-changes' });
  if (error) return <Failure notice={error} onRetry={retry} />;
  if (!value) return <Loading label={t('checkpoints.reading')} />;
  if (value.length === 0) return <p className="px-4 py-3 text-muted">{t('checkpoints.points.same')}</p>;
  const enlarge = t('checkpoints.points.enlarge');
  return (
    <div className="-mt-px flex max-h-[70dvh] flex-col">
      <DiffView
        files={value}
        name={t('checkpoints.points.changesOf', { commit: shortCommit(commit.id) })}
        labels={[parent ? shortCommit(parent) : t('common.nothing'), shortCommit(commit.id)]}
        loadFile={(file) => fetchView(project, 'pointsFile', { to, file })}
        patchUrl={(file) => downloadUrl(project, 'pointsPatch', { to, file })}
        shortcuts={openedLast}
        tools={
          <Button
            variant="quiet"
            size="small"
            icon={Maximize2}
            title={enlarge}
            aria-label={enlarge}
            onClick={() => openPoints({ to })}
          />
        }
      >
        <div />
      </DiffView>
    </div>
  );
}
