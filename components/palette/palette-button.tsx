import { Search } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useEarlyImport } from '../hooks/use-early-import';
import { PAGE, useShortcut } from '../hooks/use-shortcut';
import { Keys, usePaletteKeys } from '../ui/keys';

const loadDialogs = (): Promise<typeof import('./dialogs')> => import('./dialogs');

/** The way to the palette and the shortcut sheet, and all of them that the first paint carries. */
export function PaletteButton(): ReactNode {
  const t = useTranslations('web.palette');
  const keys = usePaletteKeys();
  const [shown, setShown] = useState<'palette' | 'shortcuts' | null>(null);
  const dialogs = useEarlyImport(loadDialogs, shown !== null);
  const close = (): void => setShown(null);
  useShortcut('?', PAGE, () => setShown('shortcuts'));
  // Another project's page has a new button, and a later effect would lose a key that is pressed as it appears.
  useLayoutEffect(() => {
    const toggle = (event: KeyboardEvent): void => {
      const asked =
        (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key.toLowerCase() === 'k';
      // Leaving another dialog could lose what was typed there.
      if (!asked || event.defaultPrevented || (!shown && document.querySelector('[role=dialog]'))) return;
      event.preventDefault();
      setShown(shown === 'palette' ? null : 'palette');
    };
    document.addEventListener('keydown', toggle);
    return () => document.removeEventListener('keydown', toggle);
  }, [shown]);

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setShown('palette')}
        className="flex h-9 shrink-0 items-center gap-2.5 rounded-lg border px-2.5 text-left text-muted hover:border-edge hover:text-ink md:-mt-1 md:h-8 md:pr-1.5"
      >
        <Search aria-hidden className="size-4 shrink-0" />
        <span className="flex-1 truncate max-md:sr-only">{t('open')}</span>
        <span aria-hidden className="flex max-md:hidden">
          <Keys keys={keys} />
        </span>
      </button>
      {dialogs && shown === 'palette' && <dialogs.Palette onClose={close} onShortcuts={() => setShown('shortcuts')} />}
      {dialogs && shown === 'shortcuts' && <dialogs.ShortcutSheet onClose={close} />}
    </>
  );
}
