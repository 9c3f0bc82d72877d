import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import type { Result } from '@/app/_server/access';
import type { ViewData, ViewName, ViewParams } from '@/app/_server/views';
import type { Notice } from '@/lib/errors';
import { viewKey } from './view-key';

const REFRESH_MS = 5000;

export const UNREACHABLE: Notice = { code: 'server-unreachable', params: {} };

export function useProjectId(): string {
  return useParams<{ project: string }>().project;
}

export async function fetchView<N extends ViewName>(
  project: string,
  name: N,
  params: ViewParams,
): Promise<Result<ViewData<N>>> {
  const response = await fetch(viewKey(project, name, params)[0]);
  // The proxy's refusals carry a code and no parameters.
  const { value, error } = (await response.json()) as Result<ViewData<N>>;
  return error ? { error: { code: error.code, params: error.params ?? { host: window.location.host } } } : { value };
}

export interface View<T> {
  value: T | undefined;
  error: Notice | undefined;
  /** The last attempt got no answer. `value` is then what was seen before. */
  offline: boolean;
  retry: () => void;
}

/** A view's data, kept fresh while the page is visible unless `poll` is false. */
export function useView<N extends ViewName>(name: N, params: ViewParams = {}, { poll = true } = {}): View<ViewData<N>> {
  const project = useProjectId();
  const { data, isError, refetch } = useQuery({
    queryKey: viewKey(project, name, params),
    queryFn: () => fetchView(project, name, params),
    placeholderData: keepPreviousData,
    refetchInterval: poll && REFRESH_MS,
  });
  return {
    value: data?.value,
    error: data?.error ?? (isError && !data ? UNREACHABLE : undefined),
    offline: isError,
    retry: () => void refetch(),
  };
}
