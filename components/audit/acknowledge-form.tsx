import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { acknowledgeAction } from '@/app/actions';
import type { Chain } from '@/lib/audit/chains';
import { useAction } from '../hooks/use-action';
import { useRefusal } from '../hooks/use-viewer';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';

export function AcknowledgeForm({ chain }: { chain: Chain }): ReactNode {
  const t = useTranslations('audit.integrity');
  const [note, setNote] = useState('');
  const send = useAction(
    (text: string) => acknowledgeAction(chain.projectId, { chain: chain.id, note: text }),
    () => setNote(''),
  );
  if (useRefusal('admin', chain.projectId)) return null;
  return (
    <form
      className="mt-2 flex max-w-xl flex-wrap gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        send.run(note);
      }}
    >
      <input
        aria-label={t('acknowledgeNote')}
        placeholder={t('acknowledgeNote')}
        value={note}
        onChange={({ target }) => setNote(target.value)}
        className="field flex-1 basis-48"
      />
      <Button type="submit" disabled={!note.trim() || send.pending}>
        {t('acknowledge')}
      </Button>
      {send.error && (
        <div className="basis-full">
          <NoticeCallout tone="bad" notice={send.error} />
        </div>
      )}
    </form>
  );
}
