import { type QueryClient, useMutation, useQueryClient } from '@tanstack/react-query';
import type { Result } from '@/app/_server/access';
import type { Notice } from '@/lib/errors';
import { UNREACHABLE } from './use-view';

export interface Action<I, T> {
  run: (input: I) => void;
  pending: boolean;
  result: Result<T> | undefined;
  error: Notice | undefined;
  reset: () => void;
}

export function refreshViews(client: QueryClient): Promise<void> {
  return client.invalidateQueries({ predicate: (query) => query.meta?.pinned !== true });
}

/** Calls a server action, and reads every view again afterwards. */
export function useAction<I, T>(
  call: (input: I) => Promise<Result<T>>,
  onDone?: (value: T, input: I) => void,
): Action<I, T> {
  const client = useQueryClient();
  const { mutate, isPending, isError, data, reset } = useMutation({
    mutationFn: call,
    onSuccess(result, input) {
      if (!result.error) onDone?.(result.value, input);
      void refreshViews(client);
    },
  });
  return { run: mutate, pending: isPending, result: data, error: isError ? UNREACHABLE : data?.error, reset };
}
