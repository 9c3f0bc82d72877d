import { type ReactNode, useEffect, useState } from 'react';
import { useChangeRequest } from './request';

type DialogModule = typeof import('./change-dialog');

/** Shows the dialog when the address asks for it. Its code loads at the first sign of a user, ahead of any click. */
export function ChangeHost(): ReactNode {
  const request = useChangeRequest();
  const [module, setModule] = useState<DialogModule>();
  const wanted = request !== null;
  useEffect(() => {
    const load = (): void => void import('./change-dialog').then(setModule);
    const listening = new AbortController();
    if (wanted) load();
    for (const sign of ['pointermove', 'touchstart', 'keydown'])
      window.addEventListener(sign, load, { once: true, passive: true, signal: listening.signal });
    return () => listening.abort();
  }, [wanted]);
  return request && module && <module.ChangeDialog key={JSON.stringify(request)} request={request} />;
}
