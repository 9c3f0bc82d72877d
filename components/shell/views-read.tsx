'use client';

import { dehydrate, HydrationBoundary, QueryClient, type QueryKey } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';

interface Props {
  /** Each view's key and result. React passes one long text from the server far faster than the objects in it. */
  json: string;
  time: number;
  children: ReactNode;
}

/** Puts what the server has read into React Query's cache. */
export function ViewsRead({ json, time, children }: Props): ReactNode {
  const state = useMemo(() => {
    const client = new QueryClient({ defaultOptions: { queries: { gcTime: Number.POSITIVE_INFINITY } } });
    for (const [key, result] of JSON.parse(json) as [QueryKey, unknown][])
      client.setQueryData(key, result, { updatedAt: time });
    return dehydrate(client);
  }, [json, time]);
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}
