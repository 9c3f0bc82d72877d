import { Check, MessageSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { remarkAction } from '@/app/actions';
import type { EntryDetail } from '@/lib/audit/detail';
import type { Entry } from '@/lib/audit/read';
import { actorLabel } from '@/messages/audit';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Time } from '../ui/time';

export function Remarks({ remarks }: Pick<EntryDetail, 'remarks'>): ReactNode {
  const t = useTranslations();
  if (remarks.length === 0) return null;
  return (
    <ol
      aria-label={t('audit.entry.remarks')}
      className="flex h-fit min-w-0 shrink-0 flex-col divide-y rounded-lg border"
    >
      {remarks.map((remark) => {
        const { id, action, time, reason, unconfirmed, selfReview } = remark;
        const name = actorLabel(t, remark) ?? '';
        const isReview = action === 'audit.review';
        const Icon = isReview ? Check : MessageSquare;
        return (
          <li key={id} className="wrap-anywhere flex gap-2.5 px-3 py-2">
            <Icon
              aria-hidden
              className={`mt-0.5 size-4 shrink-0 ${isReview && !selfReview ? 'text-good' : 'text-muted'}`}
            />
            <div className="min-w-0">
              <p className="flex flex-wrap items-center gap-x-2 text-muted">
                <span className="font-medium text-ink">{isReview ? t('audit.entry.reviewedBy', { name }) : name}</span>
                <Time value={time} />
                {selfReview && <Badge tone="warn">{t('audit.entry.selfReview')}</Badge>}
                {unconfirmed && <Badge tone="warn">{t('common.tag.unconfirmed')}</Badge>}
              </p>
              {reason && <p className="whitespace-pre-line">{reason}</p>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

/** Whatever is typed goes with the note or the review, as a new entry. */
export function NoteForm({ entry }: { entry: Entry }): ReactNode {
  const t = useTranslations('audit.entry');
  const project = useProjectId();
  const [text, setText] = useState('');
  const add = useAction(
    (kind: 'note' | 'review') => remarkAction(project, { entry: entry.id, kind, text }),
    () => setText(''),
  );
  return (
    <form
      className="contents"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !add.pending) add.run('note');
      }}
    >
      {add.error && (
        <div className="basis-full">
          <NoticeCallout tone="bad" notice={add.error} />
        </div>
      )}
      <input
        aria-label={t('note')}
        placeholder={t('notePlaceholder')}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="field flex-1 basis-56"
      />
      <Button type="submit" disabled={!text.trim() || add.pending}>
        {t('addNote')}
      </Button>
      {!entry.reviewed && (
        <Button icon={Check} disabled={add.pending} onClick={() => add.run('review')}>
          {t('review')}
        </Button>
      )}
    </form>
  );
}
