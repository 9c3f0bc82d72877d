import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SECTIONS } from '../shell/sections';
import { Dialog } from '../ui/dialog';
import { Keys, usePaletteKeys } from '../ui/keys';

export function ShortcutSheet({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations('web');
  const general = [
    [usePaletteKeys(), 'palette'],
    ['?', 'sheet'],
    ['/', 'search'],
    ['n', 'next'],
    ['p', 'previous'],
    ['Esc', 'close'],
  ] as const;
  return (
    <Dialog title={t('palette.action.shortcuts')} size="narrow" onClose={onClose}>
      <div className="grid gap-x-10 gap-y-5 overflow-y-auto p-4 sm:grid-cols-2 sm:p-5">
        <Shortcuts
          title={t('shortcuts.general')}
          rows={general.map(([keys, what]) => [keys, t(`shortcuts.${what}`)])}
        />
        <Shortcuts title={t('shortcuts.sections')} rows={SECTIONS.map(({ keys, name }) => [keys, t(`nav.${name}`)])} />
      </div>
    </Dialog>
  );
}

function Shortcuts({ title, rows }: { title: string; rows: [keys: string, label: string][] }): ReactNode {
  return (
    <section>
      <h3 className="mb-1 font-medium text-muted text-xs">{title}</h3>
      <dl className="divide-y">
        {rows.map(([keys, label]) => (
          <div key={keys} className="flex min-h-9 items-center justify-between gap-4 py-1">
            <dt>{label}</dt>
            <dd className="flex">
              <Keys keys={keys} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
