import type { ReactNode } from 'react';
import { useEarlyImport } from '../hooks/use-early-import';
import { useUrlValue } from '../hooks/use-url-state';

const loadDialog = (): Promise<typeof import('./versions-dialog')> => import('./versions-dialog');

/** Shows two versions of one skill or file when the address names them as `a` and `b`. */
export function VersionsHost({ id, name }: { id: string; name: string }): ReactNode {
  const pair = { of: id, a: useUrlValue('a'), b: useUrlValue('b') };
  const wanted = pair.a !== '' && pair.b !== '';
  const module = useEarlyImport(loadDialog, wanted);
  return wanted && module && <module.VersionsDialog key={JSON.stringify(pair)} name={name} pair={pair} />;
}
