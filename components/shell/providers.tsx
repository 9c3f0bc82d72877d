'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { IntlProvider, type Locale } from 'use-intl';
import { Address } from '../hooks/use-url-state';
import { Clock } from './clock';

interface Props {
  locale: Locale;
  /** As JSON, for the reason that `ViewsRead` gives. */
  messages: string;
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
  const catalogue = useMemo(() => JSON.parse(messages), [messages]);
  const [zone, setZone] = useState(timeZone);
  useEffect(() => setZone(Intl.DateTimeFormat().resolvedOptions().timeZone), []);
  return (
    <QueryClientProvider client={client}>
      <IntlProvider locale={locale} messages={catalogue} timeZone={zone}>
        <Clock start={now}>
          <Address>{children}</Address>
        </Clock>
      </IntlProvider>
    </QueryClientProvider>
  );
}
