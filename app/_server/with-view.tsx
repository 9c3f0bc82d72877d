import type { ReactNode } from 'react';
import { viewKey } from '@/components/hooks/view-key';
import { ViewsRead } from '@/components/shell/views-read';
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
  const wanted: [ViewName, ViewParams][] = also ? [[name, params], also] : [[name, params]];
  const views = await Promise.all(
    wanted.map(async (view) => [viewKey(project, ...view), await loadView(project, ...view)]),
  );
  return (
    <ViewsRead json={JSON.stringify(views)} time={Date.now()}>
      {children}
    </ViewsRead>
  );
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
