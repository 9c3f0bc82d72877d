import { type ReactNode, useEffect, useState } from 'react';
import { useChangeRequest } from './request';

type DialogModule = typeof import('./change-dialog');

/** Shows the dialog when the address asks for it. Its code loads after the page, and is there before the first click. */
export function ChangeHost(): ReactNode {
  const request = useChangeRequest();
  const [module, setModule] = useState<DialogModule>();
  useEffect(() => void import('./change-dialog').then(setModule), []);
  return request && module && <module.ChangeDialog key={JSON.stringify(request)} request={request} />;
}
