import { dehydrate, HydrationBoundary, QueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { viewKey } from '@/components/hooks/view-key';
import { loadView, type ViewName, type ViewParams } from './views';

interface Props {
  project: string;
  name: ViewName;
  params?: ViewParams;
  children: ReactNode;
}

/** Renders its children with a view's data already in React Query's cache. */
export async function WithView({ project, name, params = {}, children }: Props): Promise<ReactNode> {
  const client = new QueryClient();
  client.setQueryData(viewKey(project, name, params), await loadView(project, name, params));
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}

export interface PageProps {
  params: Promise<{ project: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** Some of the address's values, as a view's parameters. */
export async function queryOf(searchParams: PageProps['searchParams'], ...keys: string[]): Promise<ViewParams> {
  const query = await searchParams;
  return Object.fromEntries(keys.map((key) => [key, [query[key]].flat()[0]]));
}
