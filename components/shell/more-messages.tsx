'use client';

import { type ReactNode, useMemo } from 'react';
import { IntlProvider, useLocale, useMessages } from 'use-intl';
import type { Messages } from '@/messages';

/** Adds the sections of the catalogue that only some pages need, so that the others do not carry them. */
export function MoreMessages({ messages, children }: { messages: Partial<Messages>; children: ReactNode }): ReactNode {
  const shared = useMessages();
  const all = useMemo(() => ({ ...shared, ...messages }), [shared, messages]);
  return (
    <IntlProvider locale={useLocale()} messages={all}>
      {children}
    </IntlProvider>
  );
}
