import { useParams, useSearchParams } from 'next/navigation';
import { createContext, type ReactNode, use, useMemo } from 'react';
import { withQuery } from '@/runtime/routes';

/** These open a dialog, or open or lay out a diff, and leave the page behind as it is. */
const DIALOG_KEYS = 'rollback snapshot undo recover improve change plan skill from to a b entry diff expanded'.split(
  ' ',
);

const WholeQuery = createContext('');
const PageQuery = createContext('');
const ProjectId = createContext('');

/** Next's own hooks render their callers again on any change of address. These spare a long list when a dialog opens. */
export function Address({ children }: { children: ReactNode }): ReactNode {
  const whole = useSearchParams();
  const page = new URLSearchParams([...whole].filter(([key]) => !DIALOG_KEYS.includes(key)));
  return (
    <ProjectId value={useParams<{ project?: string }>().project ?? ''}>
      <WholeQuery value={whole.toString()}>
        <PageQuery value={page.toString()}>{children}</PageQuery>
      </WholeQuery>
    </ProjectId>
  );
}

export function useProjectId(): string {
  return use(ProjectId);
}

export function useUrlValue(key: string): string {
  const query = use(DIALOG_KEYS.includes(key) ? WholeQuery : PageQuery);
  return useMemo(() => new URLSearchParams(query).get(key) ?? '', [query, key]);
}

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
