import { ArchiveRestore } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Ticked } from '../../change/checks';
import type { PartProps } from '../../change/domains';
import { openRequest } from '../../change/request';
import { Button } from '../../ui/button';
import { Callout, NoticeList } from '../../ui/callout';
import { detailsOf } from './details';

/** What was done beside the change itself, and what is left for the user to do. */
export function Afterwards({ preview }: Pick<PartProps, 'preview'>): ReactNode {
  const t = useTranslations();
  const { backup, state = [], saved = [] } = detailsOf(preview);
  return (
    <>
      <div className="flex flex-col gap-1.5 empty:hidden sm:ml-12">
        {backup && <Ticked>{t('web.repository.backupMade', { name: backup })}</Ticked>}
        {state.map(({ kind, path }) => (
          <Ticked key={`${kind} ${path}`}>{t(`common.stateChange.${kind}`, { path })}</Ticked>
        ))}
      </div>
      <NoticeList
        tone="warn"
        notices={preview.checks.filter(({ code }) => code === 'hard-on-pushed' || code === 'tell-the-team')}
      />
      {state.some(({ kind }) => kind === 'resume') && <Callout tone="info" title={t('web.repository.resume')} />}
      {saved.length > 0 && (
        <Callout tone="info" icon={ArchiveRestore} title={t('web.repository.saved', { count: saved.length })}>
          <Button size="small" onClick={() => openRequest({ kind: 'work.return', operation: preview.id })}>
            {t('common.fix.returnWork')}
          </Button>
        </Callout>
      )}
    </>
  );
}
