import { useEffect, useState } from 'react';

/** Code that the first paint does without. It loads when it is wanted or at the first sign of a user, ahead of any click. */
export function useEarlyImport<M>(load: () => Promise<M>, wanted: boolean): M | undefined {
  const [module, setModule] = useState<M>();
  useEffect(() => {
    // An early load that fails, as when the page is left meanwhile, is tried again once the code is wanted.
    const early = (): void => void load().then(setModule, () => undefined);
    const listening = new AbortController();
    if (wanted) void load().then(setModule);
    for (const sign of ['pointermove', 'touchstart', 'keydown'])
      window.addEventListener(sign, early, { once: true, passive: true, signal: listening.signal });
    return () => listening.abort();
  }, [load, wanted]);
  return module;
}
