import type { ReactNode } from 'react';
import { titled, WithMessages } from '@/app/_server/language';

export const generateMetadata = titled('web.nav.rules');

export default function RulesLayout({ children }: { children: ReactNode }): ReactNode {
  return <WithMessages sections={['rules']}>{children}</WithMessages>;
}
