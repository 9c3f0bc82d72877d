import type { DownloadName } from '@/app/_server/downloads';
import type { ViewName, ViewParams } from '@/app/_server/views';
import { withQuery } from '@/runtime/routes';

/** A view's address, which is also its key in React Query's cache. */
export function viewKey(project: string, name: ViewName, params: ViewParams): [string] {
  return [withQuery(`/api/p/${project}/${name}`, params)];
}

export function downloadUrl(project: string, name: DownloadName, params: ViewParams): string {
  return withQuery(`/api/p/${project}/downloads/${name}`, params);
}
