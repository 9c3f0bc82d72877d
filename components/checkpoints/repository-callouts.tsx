import { ArchiveRestore, Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Repository } from '@/lib/checkpoints/overview';
import { openRequest } from '../change/request';
import { Button } from '../ui/button';
import { Callout, NoticeCallout } from '../ui/callout';

const MOST_UNTAGGED_SHOWN = 3;

export function RepositoryCallouts({ repository }: { repository: Repository }): ReactNode {
  const t = useTranslations();
  const { problems, untagged, savedWork, rollbacks } = repository;
  // Work that was put away to let the latest rollback through is easy to forget.
  const waiting = savedWork.find(
    ({ operation, returned }) => !returned && operation === rollbacks[0]?.operation && !rollbacks[0].undone,
  );
  return (
    <>
      {problems.map((problem) => (
        <NoticeCallout key={JSON.stringify(problem)} tone="warn" notice={problem}>
          {problem.code === 'detached-head' && (
            <Button need="operator" size="small" onClick={() => openRequest({ kind: 'checkpoint.branch' })}>
              {t('common.fix.createBranch')}
            </Button>
          )}
        </NoticeCallout>
      ))}
      {untagged.slice(0, MOST_UNTAGGED_SHOWN).map(({ phase, commit }) => (
        <Callout key={phase} tone="warn" title={t('checkpoints.untagged', { phase })}>
          <Button
            need="operator"
            size="small"
            icon={Flag}
            onClick={() => openRequest({ kind: 'checkpoint.create', phase, at: commit ?? undefined })}
          >
            {t('checkpoints.tagIt', { phase })}
          </Button>
        </Callout>
      ))}
      {untagged.length > MOST_UNTAGGED_SHOWN && (
        <Callout
          tone="warn"
          title={t('checkpoints.moreUntagged', {
            phases: untagged
              .slice(MOST_UNTAGGED_SHOWN)
              .map(({ phase }) => phase)
              .join(', '),
          })}
        />
      )}
      {waiting && (
        <Callout tone="info" icon={ArchiveRestore} title={t('checkpoints.waiting', { count: waiting.files.length })}>
          <Button
            need="operator"
            size="small"
            onClick={() => openRequest({ kind: 'work.return', operation: waiting.operation })}
          >
            {t('common.fix.returnWork')}
          </Button>
        </Callout>
      )}
    </>
  );
}
