import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { confirmKeyAction } from '@/app/actions';
import type { Coverage } from '@/lib/audit/sharing/team';
import { keyLabel } from '@/messages/audit';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { DIALOG_FOOTER, Dialog } from '../ui/dialog';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Segmented } from '../ui/segmented';

interface ShareProps {
  remotes: string[];
  first: string;
  pending: boolean;
  onShare: (remote: string) => void;
  onClose: () => void;
}

/** Exactly what would be published, before anything is. */
export function ShareDialog({ remotes, first, pending, onShare, onClose }: ShareProps): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const [remote, setRemote] = useState(first);
  const { value: preview, error, outdated, retry } = useView('sharePreview', { remote });
  const facts = preview && {
    to: preview.url,
    ref: preview.ref,
    owner: [preview.head.owner.name, preview.head.owner.email].filter(Boolean).join(' · '),
    key: keyLabel(preview.key),
  };
  return (
    <Dialog title={t('audit.share.title')} size="wide" onClose={onClose}>
      {error && <Failure notice={error} onRetry={retry} />}
      {!preview && !error && <Loading label={t('audit.loading')} />}
      {preview && facts && (
        <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-4 sm:p-5">
          <p className="max-w-3xl">{t('common.sharedFields')}</p>
          {remotes.length > 1 && (
            <div>
              <Segmented
                label={t('audit.share.remote')}
                value={remote}
                options={remotes.map((value) => ({ value, label: value }))}
                onChange={setRemote}
              />
            </div>
          )}
          <dl className="wrap-anywhere grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1">
            {Object.entries(facts).map(([key, value]) => (
              <div key={key} className="contents">
                <dt className="text-muted">{t(`audit.share.${key as keyof typeof facts}`)}</dt>
                <dd className="font-mono text-xs leading-5">{value}</dd>
              </div>
            ))}
          </dl>
          <div className="mt-1 flex flex-wrap items-baseline justify-between gap-x-4">
            <h3 className="font-semibold">{t('audit.share.entries', { count: preview.head.count })}</h3>
            {preview.head.count > preview.lines.length && (
              <a href={downloadUrl(project, 'auditChain', {})} download className="text-link text-muted">
                {t('audit.share.download', { count: preview.lines.length })}
              </a>
            )}
          </div>
          <ol
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
            tabIndex={0}
            aria-label={t('audit.share.lines')}
            className="min-h-40 flex-1 divide-y overflow-y-auto break-all rounded-lg border bg-subtle font-mono text-muted text-xs"
          >
            {[JSON.stringify({ head: preview.head }), ...preview.lines].map((line) => (
              <li key={line} className="px-3 py-2">
                {line}
              </li>
            ))}
          </ol>
        </div>
      )}
      <div className={DIALOG_FOOTER}>
        <p className="min-w-0 flex-1 basis-64 text-muted">{t('audit.share.warning')}</p>
        <Button onClick={onClose}>{t('web.cancel')}</Button>
        <Button variant="primary" disabled={!preview || outdated} pending={pending} onClick={() => onShare(remote)}>
          {t('audit.share.confirm', { remote })}
        </Button>
      </div>
    </Dialog>
  );
}

export function KeyDialog({ row, onClose }: { row: Coverage; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const [name, key] = [row.name ?? '', row.key ?? ''];
  const confirm = useAction(() => confirmKeyAction(project, key), onClose);
  return (
    <Dialog title={t('audit.team.confirmOf', { name })} size="narrow" onClose={onClose}>
      <div className="wrap-anywhere flex flex-col gap-3 p-4 sm:p-5">
        <p>{t('audit.team.confirmText', { name })}</p>
        <p className="rounded-lg border bg-subtle px-3 py-4 text-center font-mono text-[15px]">{keyLabel(key)}</p>
        {confirm.error && <NoticeCallout tone="bad" notice={confirm.error} />}
      </div>
      <div className={DIALOG_FOOTER}>
        <Button onClick={onClose}>{t('web.cancel')}</Button>
        <Button variant="primary" pending={confirm.pending} onClick={() => confirm.run(undefined)}>
          {t('audit.team.matches')}
        </Button>
      </div>
    </Dialog>
  );
}
