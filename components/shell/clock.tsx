import { createContext, type ReactNode, use, useEffect, useState } from 'react';

const TICK_MS = 20_000;
const Now = createContext(0);

/** One clock for every relative time. It starts at the server's, so the first render matches the server's. */
export function Clock({ start, children }: { start: number; children: ReactNode }): ReactNode {
  const [now, setNow] = useState(start);
  useEffect(() => {
    const tick = (): void => setNow(Date.now());
    const timer = setInterval(tick, TICK_MS);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, []);
  return <Now value={now}>{children}</Now>;
}

export function useNow(): number {
  return use(Now);
}
