import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { confirmAction, recoverAction } from '@/app/actions';
import type { Preview } from '@/lib/operations/preview';
import { previewWording } from '@/messages/labels';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { ConfirmForm, type Submission } from './confirm-form';
import { partsOf } from './domains';
import { Done } from './done';
import { PreviewBody } from './preview-body';
import { type ChangeRequest, closeChange } from './request';
import { type Draft, useDraft } from './use-draft';

/** The one dialog that previews and confirms every change. */
export function ChangeDialog({ opened }: { opened: ChangeRequest }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const draft = useDraft(opened);
  const { request, preview, failure } = draft;
  const recovering = request.kind === 'recover';
  const [choice, setChoice] = useState<Submission['choice']>('confirm');
  const submit = useAction(({ choice: chosen, reason, typed }: Submission) =>
    chosen === 'confirm'
      ? confirmAction(project, { plan: preview?.id ?? '', reason, typed })
      : recoverAction(project, { direction: chosen, reason }),
  );
  const amend: Draft['amend'] = (next, how) => {
    if (submit.pending) return;
    submit.reset();
    draft.amend(next, how);
  };
  const previewAgain = (): void => {
    submit.reset();
    draft.previewAgain();
  };

  // Once there has been a diff to show, an option that takes it away does not resize the dialog under the pointer.
  const [roomy, setRoomy] = useState(false);
  if (!roomy && preview && needsRoom(preview)) setRoomy(true);
  const aftermath = submit.result?.value;
  const wide = preview ? roomy && !aftermath : !failure && !/^(skill\.snapshot|version\.)/.test(request.kind);
  const title = preview
    ? t(recovering ? 'web.recover.title' : `common.title.${previewWording(preview)}`, {
        name: preview.subject.name,
      })
    : t('web.change.preview');
  const Options = preview && partsOf(preview).Options;
  const trouble = failure ?? submit.error;
  return (
    <Dialog title={title} size={wide ? 'wide' : 'narrow'} onClose={submit.pending ? null : closeChange}>
      {!preview &&
        failure &&
        (failure.code.startsWith('proposal-') || failure.code === 'role-required' ? (
          <div className="p-4 sm:p-5">
            <NoticeCallout tone={failure.code === 'proposal-done' ? 'good' : 'warn'} notice={failure} />
          </div>
        ) : (
          <Failure notice={failure} onRetry={previewAgain} />
        ))}
      {!preview && !failure && <Loading label={t('web.change.preparing')} />}
      {preview && aftermath && <Done preview={preview} choice={choice} {...aftermath} />}
      {preview && !aftermath && (
        <>
          {Options && <Options preview={preview} request={request} amend={amend} />}
          <PreviewBody
            preview={
              recovering
                ? { ...preview, checks: [{ level: 'warning', code: 'interrupted-choice', params: {} }] }
                : preview
            }
            request={request}
            amend={amend}
          />
          {trouble && (
            <div className="max-h-48 shrink-0 overflow-y-auto border-t px-4 py-3 sm:px-5">
              <NoticeCallout tone="bad" notice={trouble}>
                {['stale', 'plan-not-found', 'server-unreachable'].includes(trouble.code) && (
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
            pending={submit.pending ? choice : null}
            stale={failure !== undefined || submit.error?.code === 'stale'}
            updating={!draft.current && !failure}
            onSubmit={(submission) => {
              setChoice(submission.choice);
              submit.run(submission);
            }}
          />
        </>
      )}
    </Dialog>
  );
}

function needsRoom({ action, files, details }: Preview): boolean {
  return (
    action !== 'skill.snapshot' &&
    (files.length > 0 || Boolean(details && 'conflicts' in details && details.conflicts?.length))
  );
}
