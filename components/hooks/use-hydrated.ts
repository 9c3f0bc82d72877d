'use client';

import { useSyncExternalStore } from 'react';

/** False in the server's HTML, until the page's scripts have taken it over. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    () => () => {},
    () => true,
    () => false,
  );
}
