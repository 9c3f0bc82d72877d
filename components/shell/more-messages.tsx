'use client';

import { type ReactNode, useMemo } from 'react';
import { IntlProvider, useLocale, useMessages } from 'use-intl';

/** Adds the sections of the catalogue that only some pages need, so that the others do not carry them. */
export function MoreMessages({ messages, children }: { messages: string; children: ReactNode }): ReactNode {
  const shared = useMessages();
  const all = useMemo(() => ({ ...shared, ...JSON.parse(messages) }), [shared, messages]);
  return (
    <IntlProvider locale={useLocale()} messages={all}>
      {children}
    </IntlProvider>
  );
}
