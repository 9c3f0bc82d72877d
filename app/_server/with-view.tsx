import { dehydrate, HydrationBoundary, QueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { viewKey } from '@/components/hooks/view-key';
import { loadView, type ViewName, type ViewParams } from './views';

interface Props {
  project: string;
  name: ViewName;
  params?: ViewParams;
  /** Another view, read at the same time. */
  also?: [ViewName, ViewParams];
  children: ReactNode;
}

/** Renders its children with a view's data already in React Query's cache. */
export async function WithView({ project, name, params = {}, also, children }: Props): Promise<ReactNode> {
  const client = new QueryClient();
  const load = async (...view: [ViewName, ViewParams]): Promise<unknown> =>
    client.setQueryData(viewKey(project, ...view), await loadView(project, ...view));
  await Promise.all([load(name, params), also && load(...also)]);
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
