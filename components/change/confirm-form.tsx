import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { firstBlocker } from '@/lib/operations/plan';
import type { Preview } from '@/lib/operations/preview';
import type { Direction } from '@/lib/operations/recover';
import { changeNames, previewWording } from '@/messages/labels';
import { Button } from '../ui/button';
import { DIALOG_FOOTER } from '../ui/dialog';
import { closeChange } from './request';

export interface Submission {
  choice: 'confirm' | Direction;
  reason: string;
  /** For a plan that has a word to type. */
  typed: string;
}

interface Props {
  preview: Preview;
  recovering: boolean;
  pending: Submission['choice'] | null;
  stale: boolean;
  /** Another preview is on its way. */
  updating: boolean;
  onSubmit: (submission: Submission) => void;
}

export function ConfirmForm({ preview, recovering, pending, stale, updating, onSubmit }: Props): ReactNode {
  const t = useTranslations();
  const [reason, setReason] = useState('');
  const [typed, setTyped] = useState('');
  const blocked = !recovering && firstBlocker(preview) !== undefined;
  const word = recovering || blocked ? undefined : preview.confirmWord;
  const asksNote = preview.action === 'skill.snapshot' || preview.action === 'version.mark';
  const target = changeNames(t, preview);
  return (
    <form
      className={DIALOG_FOOTER}
      onSubmit={(event) => {
        event.preventDefault();
        if (!recovering) onSubmit({ choice: 'confirm', reason, typed });
      }}
    >
      {!blocked && (
        <label className="flex min-w-0 flex-1 basis-80 items-center gap-3 whitespace-nowrap sm:mr-2">
          <span className="font-medium">{t(asksNote ? 'common.column.note' : 'common.column.reason')}</span>
          <input
            className="field"
            value={reason}
            placeholder={t(asksNote ? 'web.change.notePlaceholder' : 'web.change.reasonPlaceholder')}
            onChange={({ target: input }) => setReason(input.value)}
          />
        </label>
      )}
      {word && (
        <label className="flex items-center gap-3 max-sm:basis-full sm:mr-2">
          <span className="whitespace-nowrap font-medium">{t('web.change.typeWord', { word })}</span>
          <input
            className="field font-mono sm:w-24"
            value={typed}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            onChange={({ target: input }) => setTyped(input.value)}
          />
        </label>
      )}
      {recovering ? (
        (['back', 'finish'] as const).map((direction) => (
          <Button
            key={direction}
            variant={direction === 'finish' ? 'primary' : 'secondary'}
            disabled={pending !== null}
            pending={pending === direction}
            onClick={() => onSubmit({ choice: direction, reason, typed })}
          >
            {t(`web.recover.${direction}`)}
          </Button>
        ))
      ) : (
        <>
          <Button className="max-sm:hidden" disabled={pending !== null} onClick={closeChange}>
            {t('web.cancel')}
          </Button>
          <Button
            type="submit"
            need="operator"
            className="max-sm:grow"
            variant={preview.confirmWord ? 'danger' : 'primary'}
            disabled={blocked || stale || (word !== undefined && typed.trim() !== word)}
            pending={pending !== null || updating}
          >
            {blocked && preview.action === 'skill.snapshot'
              ? t('web.skill.snapshot')
              : t(`common.confirm.${previewWording(preview)}`, target)}
          </Button>
        </>
      )}
    </form>
  );
}
