import { useEffect, useState } from 'react';

/** Code that the first paint does without. It loads when it is wanted or at the first sign of a user, ahead of any click. */
export function useEarlyImport<M>(load: () => Promise<M>, wanted: boolean): M | undefined {
  const [module, setModule] = useState<M>();
  useEffect(() => {
    const start = (): void => void load().then(setModule);
    const listening = new AbortController();
    if (wanted) start();
    for (const sign of ['pointermove', 'touchstart', 'keydown'])
      window.addEventListener(sign, start, { once: true, passive: true, signal: listening.signal });
    return () => listening.abort();
  }, [load, wanted]);
  return module;
}
