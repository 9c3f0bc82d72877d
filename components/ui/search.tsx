import { Search as SearchIcon } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useShortcut } from '../hooks/use-shortcut';
import { setUrlState, type UrlChange, useUrlValue } from '../hooks/use-url-state';

/** The search box of a list. Its text is the address's `q`; `clears` names what a new search resets. */
export function Search({ label, clears }: { label: string; clears?: UrlChange }): ReactNode {
  const query = useUrlValue('q');
  // The address follows a keystroke a moment later, and the caret must not wait for it.
  const [typed, setTyped] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  useShortcut('/', input, () => input.current?.focus());
  return (
    <div className="relative min-w-0 flex-1 basis-48 sm:max-w-72">
      <SearchIcon aria-hidden className="pointer-events-none absolute top-2 left-2.5 size-4 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        value={typed ?? query}
        onChange={({ target }) => {
          setTyped(target.value);
          setUrlState({ ...clears, q: target.value });
        }}
        onBlur={() => setTyped(null)}
        className="field peer text-ellipsis pl-8"
      />
      <kbd
        aria-hidden
        className="pointer-events-none absolute top-1.5 right-2 hidden rounded border px-1.5 font-sans text-muted text-xs md:peer-placeholder-shown:block"
      >
        /
      </kbd>
    </div>
  );
}

/** Every word of the query must be somewhere in the texts. */
export function matchesQuery(query: string, texts: (string | number | null)[]): boolean {
  const haystack = texts.join('\n').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
