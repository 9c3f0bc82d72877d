import type { StoreKind } from '@/lib/rule-stores/store';
import { useUrlValue } from '../hooks/use-url-state';

/** The scope and the store that a view or a request is about. Without a store, the project's own. */
export type Place = { scope: string; store: StoreKind | undefined };

/** The server checks the store's name. */
export function useAskedStore(): Place['store'] {
  return (useUrlValue('store') || undefined) as Place['store'];
}
