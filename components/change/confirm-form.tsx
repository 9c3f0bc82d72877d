import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { firstBlocker } from '@/lib/operations/plan';
import type { Preview } from '@/lib/operations/preview';
import type { Direction } from '@/lib/operations/recover';
import { versionLabel } from '@/messages/labels';
import { Button } from '../ui/button';
import { DIALOG_FOOTER } from '../ui/dialog';
import { closeChange } from './request';

export type Choice = 'confirm' | Direction;

interface Props {
  preview: Preview;
  recovering: boolean;
  reason: string;
  pending: Choice | null;
  stale: boolean;
  onReason: (reason: string) => void;
  onSubmit: (choice: Choice) => void;
}

export function ConfirmForm({ preview, recovering, reason, pending, stale, onReason, onSubmit }: Props): ReactNode {
  const t = useTranslations();
  const blocked = firstBlocker(preview) !== undefined;
  const asksNote = preview.action === 'skill.snapshot';
  const target = { to: versionLabel(t, preview.to.version) };
  return (
    <form
      className={DIALOG_FOOTER}
      onSubmit={(event) => {
        event.preventDefault();
        if (!recovering) onSubmit('confirm');
      }}
    >
      {!blocked && (
        <label className="flex min-w-0 flex-1 basis-80 items-center gap-3 sm:mr-2">
          <span className="font-medium">{t(asksNote ? 'common.column.note' : 'common.column.reason')}</span>
          <input
            className="field"
            value={reason}
            placeholder={t(asksNote ? 'web.change.notePlaceholder' : 'web.change.reasonPlaceholder')}
            onChange={({ target: input }) => onReason(input.value)}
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
            onClick={() => onSubmit(direction)}
          >
            {t(`web.recover.${direction}`)}
          </Button>
        ))
      ) : (
        <>
          <Button disabled={pending !== null} onClick={closeChange}>
            {t('web.cancel')}
          </Button>
          <Button type="submit" variant="primary" disabled={blocked || stale} pending={pending !== null}>
            {blocked && asksNote ? t('web.skill.snapshot') : t(`common.confirm.${preview.action}`, target)}
          </Button>
        </>
      )}
    </form>
  );
}
