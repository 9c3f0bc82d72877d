import type { ReactNode } from 'react';
import { titled } from '@/app/_server/language';
import { SinceScreen } from '@/components/since/since-screen';

export const generateMetadata = titled('web.since.title');

/** The moment is chosen in the browser's time zone, so nothing is read before the page is live. */
export default function SincePage(): ReactNode {
  return <SinceScreen />;
}
