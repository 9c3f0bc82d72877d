import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';

interface Props {
  title: string;
  /** `wide` fills the window, for a diff. */
  size: 'narrow' | 'wide';
  /** Null while it must stay open. */
  onClose: (() => void) | null;
  children: ReactNode;
}

export function Dialog({ title, size, onClose, children }: Props): ReactNode {
  const t = useTranslations('web');
  return (
    <Modal
      onClose={onClose}
      className={
        size === 'wide'
          ? 'h-full max-w-6xl sm:max-h-224'
          : 'max-sm:self-end max-sm:rounded-t-xl max-sm:border-t sm:max-w-xl'
      }
    >
      <div className="flex h-13 shrink-0 items-center justify-between gap-4 border-b pr-3 pl-4 sm:pl-5">
        <Radix.Title className="truncate font-semibold text-[15px]">{title}</Radix.Title>
        <Button
          variant="quiet"
          size="small"
          icon={X}
          aria-label={t('close')}
          disabled={!onClose}
          onClick={() => onClose?.()}
        />
      </div>
      {children}
    </Modal>
  );
}

/** A dialog's frame alone. Its children give it a title. */
export function Modal({
  className,
  onClose,
  children,
}: Pick<Props, 'onClose' | 'children'> & { className: string }): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={() => onClose?.()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid grid-cols-1 grid-rows-1 place-items-center bg-scrim sm:p-6">
          <Radix.Content
            aria-describedby={undefined}
            // Focus starts on the dialog itself, or its search box: no button is one stray key from being pressed.
            onOpenAutoFocus={(event) => {
              event.preventDefault();
              const dialog = event.currentTarget as HTMLElement;
              (dialog.querySelector<HTMLElement>('[data-takes-focus]') ?? dialog).focus();
            }}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement) opener.focus();
            }}
            className={clsx(
              'flex max-h-full w-full flex-col overflow-hidden bg-surface shadow-float outline-none motion-safe:animate-appear sm:rounded-xl sm:border',
              className,
            )}
          >
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export const DIALOG_FOOTER =
  'flex shrink-0 flex-wrap items-center justify-end gap-2 border-t bg-subtle px-4 py-3 sm:px-5';
