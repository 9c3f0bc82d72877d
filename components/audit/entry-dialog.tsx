import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import { actionLabel, subjectName } from '@/messages/audit';
import { versionLabel } from '@/messages/labels';
import { DiffView } from '../diff/diff-view';
import { useProjectId } from '../hooks/use-url-state';
import { fetchView, useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { NoticeCallout } from '../ui/callout';
import { DIALOG_FOOTER, Dialog } from '../ui/dialog';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Loading } from '../ui/loading';
import { EntryFacts } from './entry-facts';
import { NoteForm, Remarks } from './entry-notes';
import { UndoButton } from './entry-parts';
import { openEntry, useProjectNames } from './use-filter';

export function EntryDialog({ id }: { id: string }): ReactNode {
  const t = useTranslations();
  const [project, projects] = [useProjectId(), useProjectNames()];
  const detail = useView('auditEntry', { entry: id });
  const changes = useView('auditChanges', { entry: id }, { refresh: 'after-changes' });
  const settled = !detail.outdated && !changes.outdated && (changes.value ?? changes.error);
  const value = settled ? detail.value : undefined;
  const files = value && changes.value?.length ? changes.value : undefined;
  const entry = value?.entry;
  return (
    <Dialog
      title={entry ? `${actionLabel(t, entry.action)} · ${subjectName(entry, projects)}` : t('audit.entry.title')}
      size={files ? 'wide' : 'narrow'}
      onClose={() => openEntry(null)}
    >
      {detail.error && <Failure notice={detail.error} onRetry={detail.retry} />}
      {!value && !detail.error && <Loading label={t('audit.loading')} />}
      {value && files && (
        <DiffView
          key={id}
          files={files}
          labels={[versionLabel(t, value.entry.from), versionLabel(t, value.entry.to)]}
          loadFile={(file) => fetchView(project, 'auditFile', { entry: id, file })}
          patchUrl={(file) => downloadUrl(project, 'auditPatch', { entry: id, file })}
        >
          <div className="grid gap-x-10 gap-y-4 p-4 sm:p-5 lg:grid-cols-[3fr_2fr]">
            <EntryFacts detail={value} />
            <Remarks remarks={value.remarks} />
          </div>
        </DiffView>
      )}
      {value && !files && (
        <section
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          aria-label={t('audit.entry.title')}
          className="flex flex-col gap-4 overflow-y-auto p-4 -outline-offset-2 sm:p-5"
        >
          <EntryFacts detail={value} />
          {changes.error && !value.entry.about && !/^(person|settings)\./.test(value.entry.action) && (
            <NoticeCallout tone="info" notice={changes.error}>
              {value.links.compare && (
                <LinkButton size="small" icon={GitCompareArrows} href={value.links.compare}>
                  {t('audit.entry.compare')}
                </LinkButton>
              )}
            </NoticeCallout>
          )}
          <Remarks remarks={value.remarks} />
        </section>
      )}
      {value && <Footer detail={value} />}
    </Dialog>
  );
}

function Footer({ detail: { entry } }: { detail: ViewData<'auditEntry'> }): ReactNode {
  if (entry.about) return null;
  return (
    <div className={DIALOG_FOOTER}>
      <NoteForm key={entry.id} entry={entry} />
      <UndoButton entry={entry} />
    </div>
  );
}
