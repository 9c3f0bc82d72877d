import { type ReactNode, useLayoutEffect } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '../ui/badge';
import { Keys } from '../ui/keys';
import type { Command } from './use-commands';

interface Props {
  id: string;
  items: Command[];
  active: number;
  onPoint: (item: Command) => void;
  onRun: (item: Command) => void;
}

/** The focus stays in the search box, which handles the keys. */
export function Results({ id, items, active, onPoint, onRun }: Props): ReactNode {
  const t = useTranslations('web.palette');
  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);
  const groups = Map.groupBy([...items.entries()], ([, { group }]) => group);
  return (
    <div
      id={id}
      role="listbox"
      tabIndex={-1}
      aria-label={t('results')}
      onMouseDown={(event) => event.preventDefault()}
      className="max-h-[min(26rem,60dvh)] scroll-pt-10 scroll-pb-2 overflow-y-auto overscroll-contain px-2 pb-2"
    >
      {[...groups].map(([group, members]) => (
        // biome-ignore lint/a11y/useSemanticElements: a listbox's group is no fieldset
        <div key={group} role="group" aria-label={group}>
          <p aria-hidden className="px-2 pt-3 pb-1 font-medium text-muted text-xs">
            {group}
          </p>
          {members.map(([at, item]) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the search box handles the keys
            <div
              key={at}
              id={`${id}-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === active}
              onPointerMove={() => onPoint(item)}
              onClick={() => onRun(item)}
              className="group flex h-10 cursor-pointer items-center gap-3 rounded-lg px-2 aria-selected:bg-accent-soft sm:h-9 forced-colors:aria-selected:outline"
            >
              <item.icon aria-hidden className="size-4 shrink-0 text-muted group-aria-selected:text-accent" />
              <span className="truncate font-medium">{item.name}</span>
              <span className="min-w-0 flex-1 basis-0 truncate text-muted">{item.detail}</span>
              {item.note && <Badge tone="neutral">{item.note}</Badge>}
              {item.keys && (
                <span aria-hidden className="flex max-sm:hidden">
                  <Keys keys={item.keys} />
                </span>
              )}
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
