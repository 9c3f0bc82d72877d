import type { ReactNode } from 'react';
import { WithMessages } from '@/app/_server/language';

export default function ReviewLayout({ children }: { children: ReactNode }): ReactNode {
  return <WithMessages sections={['review', 'findings']}>{children}</WithMessages>;
}
