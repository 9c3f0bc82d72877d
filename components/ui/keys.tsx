import type { ReactNode } from 'react';
import { useHydrated } from '../hooks/use-hydrated';

/** Keys as they are printed on a keyboard, given with spaces between them. */
export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className="inline-flex shrink-0 gap-1">
      {keys.split(' ').map((key) => (
        <kbd
          key={key}
          className="grid h-5 min-w-5 place-items-center rounded border bg-surface px-1 font-normal font-sans text-[11px] text-muted leading-none"
        >
          {key}
        </kbd>
      ))}
    </span>
  );
}

export function usePaletteKeys(): string {
  return useHydrated() && navigator.userAgent.includes('Mac') ? '⌘ K' : 'Ctrl K';
}
