import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Result } from '@/app/_server/access';
import type { ViewData, ViewName, ViewParams } from '@/app/_server/views';
import type { Notice } from '@/lib/errors';
import { useProjectId } from './use-url-state';
import { viewKey } from './view-key';

const REFRESH_MS = 5000;
const SURVEY_REFRESH_MS = 20_000;

export const UNREACHABLE: Notice = { code: 'server-unreachable', params: {} };

export async function readResult<T>(response: Response): Promise<Result<T>> {
  const { value, error } = (await response.json()) as Result<T>;
  // The gate's refusals carry a code and no parameters.
  return error
    ? { error: { code: error.code, params: error.params ?? { host: window.location.host } } }
    : { value: value as T };
}

export function fetchView<N extends ViewName>(
  project: string,
  name: N,
  params: ViewParams,
): Promise<Result<ViewData<N>>> {
  return fetch(viewKey(project, name, params)[0]).then(readResult<ViewData<N>>);
}

/** Reads a view that never changes, before what shows it has been drawn. */
export function useReadAhead(): (name: ViewName, params: ViewParams) => Promise<void> {
  const [client, project] = [useQueryClient(), useProjectId()];
  return (name, params) =>
    client.prefetchQuery({
      queryKey: viewKey(project, name, params),
      queryFn: () => fetchView(project, name, params),
      staleTime: Number.POSITIVE_INFINITY,
    });
}

export interface View<T> {
  value: T | undefined;
  error: Notice | undefined;
  /** The last attempt got no answer. `value` is then what was seen before. */
  offline: boolean;
  /** `value` is still that of the parameters before. */
  outdated: boolean;
  retry: () => void;
}

interface Options {
  /**
   * When it is read again: every few seconds while the page is visible; on returning to the page; only after a
   * change made here; or, for a survey, at once while some of it is pending.
   */
  refresh?: 'often' | 'on-return' | 'after-changes' | 'survey';
  enabled?: boolean;
}

export function useView<N extends ViewName>(
  name: N,
  params: ViewParams = {},
  { refresh = 'often', enabled = true }: Options = {},
): View<ViewData<N>> {
  const project = useProjectId();
  const { data, isError, isPlaceholderData, refetch } = useQuery({
    queryKey: viewKey(project, name, params),
    queryFn: () => fetchView(project, name, params),
    placeholderData: keepPreviousData,
    enabled,
    refetchInterval: ({ state }) => {
      if (refresh !== 'survey') return refresh === 'often' && REFRESH_MS;
      return (state.data?.value as { pending?: number } | undefined)?.pending && !state.error ? 1 : SURVEY_REFRESH_MS;
    },
    ...(refresh === 'after-changes' && { staleTime: Number.POSITIVE_INFINITY }),
  });
  return {
    value: data?.value,
    error: data?.error ?? (isError && !data ? UNREACHABLE : undefined),
    offline: isError,
    outdated: isPlaceholderData,
    retry: () => void refetch(),
  };
}
