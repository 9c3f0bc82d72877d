import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SinceScreen } from '@/components/since/since-screen';
import { t } from '@/messages';

export const metadata: Metadata = { title: t('web.since.title') };

/** The moment is chosen in the browser's time zone, so nothing is read before the page is live. */
export default function SincePage(): ReactNode {
  return <SinceScreen />;
}
