'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { IntlProvider, type Locale } from 'use-intl';
import type { Messages } from '@/messages';
import { Clock } from './clock';

interface Props {
  locale: Locale;
  messages: Partial<Messages>;
  /** The server's. The browser's own takes over once the page is live. */
  timeZone: string;
  now: number;
  children: ReactNode;
}

// The server is on this machine, so whether the browser thinks itself online says nothing.
const defaultOptions = {
  queries: { staleTime: 1000, retry: false, networkMode: 'always' },
  mutations: { networkMode: 'always' },
} as const;

export function Providers({ locale, messages, timeZone, now, children }: Props): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  const [zone, setZone] = useState(timeZone);
  useEffect(() => setZone(Intl.DateTimeFormat().resolvedOptions().timeZone), []);
  return (
    <QueryClientProvider client={client}>
      <IntlProvider locale={locale} messages={messages} timeZone={zone}>
        <Clock start={now}>{children}</Clock>
      </IntlProvider>
    </QueryClientProvider>
  );
}
