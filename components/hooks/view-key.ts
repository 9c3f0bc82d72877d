import type { ViewName, ViewParams } from '@/app/_server/views';

/** A view's address, which is also its key in React Query's cache. */
export function viewKey(project: string, name: ViewName, params: ViewParams): [string] {
  const given = Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return [`/api/p/${project}/${name}?${new URLSearchParams(given)}`];
}
