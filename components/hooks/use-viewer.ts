'use client';

import { createContext, useContext } from 'react';
import { useTranslations } from 'use-intl';
import { type Need, permits, type Viewer } from '@/lib/projects/roles';
import { useProjectId } from './use-url-state';

/** Who is signed in. In local use nobody is, and everything is allowed. */
export const ViewerContext = createContext<Viewer | undefined>(undefined);

export function useViewer(): Viewer | undefined {
  return useContext(ViewerContext);
}

/** Why the viewer cannot use a control, if they cannot. It only informs: the server decides. */
export function useRefusal(need: Need | undefined, inProject?: string): string | undefined {
  const t = useTranslations('web.account');
  const [viewer, project] = [useViewer(), useProjectId()];
  return need && !permits({ viewer }, inProject ?? project, need) ? t('needs', { need }) : undefined;
}
