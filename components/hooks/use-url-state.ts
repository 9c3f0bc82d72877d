import { useSearchParams } from 'next/navigation';
import { withQuery } from '@/runtime/routes';

export type UrlChange = Record<string, string | null>;

/** Changes the address without asking the server for the page again. An empty value removes its key. */
export function setUrlState(change: UrlChange, history: 'push' | 'replace' = 'replace'): void {
  const url = new URL(window.location.href);
  for (const [key, value] of Object.entries(change)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  window.history[history === 'push' ? 'pushState' : 'replaceState'](
    null,
    '',
    withQuery(url.pathname, Object.fromEntries(url.searchParams)),
  );
}

export function useUrlValue(key: string): string {
  return useSearchParams().get(key) ?? '';
}
