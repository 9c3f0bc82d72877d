import { LoaderCircle, Search, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { Dialog as Radix } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useId, useMemo, useState } from 'react';
import { type Locale, useTranslations } from 'use-intl';
import { setLanguageAction } from '@/app/actions';
import { openRequest } from '../change/request';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { Modal } from '../ui/dialog';
import { Keys } from '../ui/keys';
import { Results } from './results';
import { searcher } from './search';
import { type Command, useCommands } from './use-commands';

const keyOf = ({ group, does }: Command): string => JSON.stringify([group, does]);

export function Palette({ onClose, onShortcuts }: { onClose: () => void; onShortcuts: () => void }): ReactNode {
  const t = useTranslations('web');
  const [router, project, list] = [useRouter(), useProjectId(), useId()];
  const { offered, all, loading, failure } = useCommands();
  const language = useAction((locale: Locale) => setLanguageAction(project, locale), onClose);
  const [query, setQuery] = useState('');
  const search = useMemo(() => searcher(all), [all]);
  const { items, total } = useMemo(
    () => (query.trim() ? search(query) : { items: offered, total: offered.length }),
    [query, search, offered],
  );
  // Kept by what it is and not by its place, so that results which arrive late do not move it.
  const [chosen, setChosen] = useState<string>();
  const active = Math.max(
    0,
    items.findIndex((item) => keyOf(item) === chosen),
  );
  const trouble = language.error ?? failure;

  const run = ({ does }: Command): void => {
    if ('locale' in does) language.run(does.locale);
    else if ('shortcuts' in does) onShortcuts();
    else {
      onClose();
      if ('href' in does) router.push(does.href);
      else openRequest(does.request);
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    // While Chinese or Japanese is being composed, these keys belong to the input method.
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const item = items.at((active + step) % items.length);
    if (item && step === 0) run(item);
    else if (item) setChosen(keyOf(item));
  };

  return (
    <Modal onClose={onClose} className="mt-2 max-w-[min(40rem,100%-1rem)] self-start rounded-xl border sm:mt-[10vh]">
      <Radix.Title className="sr-only">{t('palette.title')}</Radix.Title>
      <div className="flex h-13 shrink-0 items-center gap-3 border-b pr-3 pl-4">
        {loading ? (
          <LoaderCircle aria-hidden className="size-4 shrink-0 text-muted motion-safe:animate-spin" />
        ) : (
          <Search aria-hidden className="size-4 shrink-0 text-muted" />
        )}
        <input
          data-takes-focus
          role="combobox"
          aria-label={t('palette.title')}
          aria-expanded={items.length > 0}
          aria-controls={list}
          aria-activedescendant={items.length > 0 ? `${list}-${active}` : undefined}
          aria-autocomplete="list"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          placeholder={t('palette.placeholder')}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setChosen(undefined);
          }}
          onKeyDown={onKeyDown}
          className="h-full min-w-0 flex-1 text-ellipsis text-base outline-none max-sm:placeholder:text-sm sm:text-[15px]"
        />
        <Button variant="quiet" size="small" icon={X} aria-label={t('close')} onClick={onClose} />
      </div>
      {items.length > 0 ? (
        <Results
          key={query}
          id={list}
          items={items}
          active={active}
          onPoint={(item) => setChosen(keyOf(item))}
          onRun={run}
        />
      ) : (
        <p className="wrap-anywhere px-6 py-12 text-center text-muted">
          {loading ? t('palette.loading') : t('palette.none', { query })}
        </p>
      )}
      {trouble && (
        <div className="shrink-0 border-t p-2">
          <NoticeCallout tone="warn" notice={trouble} />
        </div>
      )}
      <div className="flex h-9 shrink-0 items-center gap-4 border-t bg-subtle px-4 text-muted text-xs">
        {(
          [
            ['↑ ↓', 'move'],
            ['↵', 'choose'],
            ['Esc', 'close'],
          ] as const
        ).map(([keys, what]) => (
          <span key={what} className="flex items-center gap-1.5 max-sm:hidden">
            <Keys keys={keys} />
            {t(`palette.key.${what}`)}
          </span>
        ))}
        <p role="status" className="ml-auto tabular-nums">
          {t(total > items.length ? 'palette.some' : 'palette.count', { count: total, shown: items.length })}
        </p>
      </div>
    </Modal>
  );
}
