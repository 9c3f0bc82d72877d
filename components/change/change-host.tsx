import type { ReactNode } from 'react';
import { useEarlyImport } from '../hooks/use-early-import';
import { useChangeRequest } from './request';

const loadDialog = (): Promise<typeof import('./change-dialog')> => import('./change-dialog');

/** Shows the dialog when the address asks for it. */
export function ChangeHost(): ReactNode {
  const request = useChangeRequest();
  const module = useEarlyImport(loadDialog, request !== null);
  return request && module && <module.ChangeDialog key={JSON.stringify(request)} opened={request} />;
}
