import { useQuery } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { confirmAction, previewAction, recoverAction } from '@/app/actions';
import { useAction } from '../hooks/use-action';
import { fetchView, UNREACHABLE, useProjectId } from '../hooks/use-view';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { type Choice, ConfirmForm } from './confirm-form';
import { Done } from './done';
import { PreviewBody } from './preview-body';
import { type ChangeRequest, closeChange } from './request';

/** The one dialog that previews and confirms every change. */
export function ChangeDialog({ request }: { request: ChangeRequest }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const [reason, setReason] = useState('');
  const [chosen, setChosen] = useState<Choice>('confirm');
  const recovering = request.kind === 'recover';

  // Pinned: what is confirmed must be what was read, so the preview changes only when the user asks.
  const query = useQuery({
    queryKey: ['preview', project, request],
    queryFn: () =>
      recovering ? fetchView(project, 'plan', { plan: request.operation }) : previewAction(project, request),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
    meta: { pinned: true },
  });
  const preview = query.isFetching ? undefined : query.data?.value;
  const failure = query.isFetching ? undefined : query.isError ? UNREACHABLE : query.data?.error;
  const submit = useAction((choice: Choice) =>
    choice === 'confirm'
      ? confirmAction(project, { plan: preview?.id ?? '', reason })
      : recoverAction(project, { direction: choice, reason }),
  );
  const previewAgain = (): void => {
    submit.reset();
    void query.refetch();
  };

  const names = { name: preview?.subject.name ?? '' };
  const title = preview
    ? t(recovering ? 'web.recover.title' : `common.title.${preview.action}`, names)
    : t('web.change.preview');
  const rescued = submit.result?.value;
  const compact = rescued || failure || request.kind === 'skill.snapshot' || preview?.files.length === 0;
  return (
    <Dialog title={title} size={compact ? 'narrow' : 'wide'} onClose={submit.pending ? null : closeChange}>
      {failure && <Failure notice={failure} onRetry={previewAgain} />}
      {!failure && !preview && <Loading label={t('web.change.preparing')} />}
      {preview && rescued && <Done preview={preview} choice={chosen} rescued={rescued} />}
      {preview && !rescued && (
        <>
          <PreviewBody
            preview={
              recovering
                ? { ...preview, checks: [{ level: 'warning', code: 'interrupted-choice', params: {} }] }
                : preview
            }
          />
          {submit.error && (
            <div className="border-t px-4 py-3 sm:px-5">
              <NoticeCallout tone="bad" notice={submit.error}>
                {['stale', 'plan-not-found'].includes(submit.error.code) && (
                  <Button size="small" icon={RotateCw} onClick={previewAgain}>
                    {t('web.change.previewAgain')}
                  </Button>
                )}
              </NoticeCallout>
            </div>
          )}
          <ConfirmForm
            preview={preview}
            recovering={recovering}
            reason={reason}
            pending={submit.pending ? chosen : null}
            stale={submit.error?.code === 'stale'}
            onReason={setReason}
            onSubmit={(choice) => {
              setChosen(choice);
              submit.run(choice);
            }}
          />
        </>
      )}
    </Dialog>
  );
}
