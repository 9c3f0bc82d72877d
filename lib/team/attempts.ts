import { BackstepError } from '../errors';

const MINUTE_MS = 60_000;

/** How many failures each may have, and within how long. `everyone` stands in where clients cannot be told apart. */
const BUDGETS = {
  account: { most: 10, withinMs: 10 * MINUTE_MS },
  client: { most: 30, withinMs: 10 * MINUTE_MS },
  everyone: { most: 100, withinMs: MINUTE_MS },
};

export interface Attempts {
  /** Counts a failure in advance, so that parallel guesses gain nothing. Call what it returns if the attempt succeeds. */
  begin: (email: string, client: string | null) => () => void;
  forgive: (email: string) => void;
}

export function limitAttempts(now: () => number): Attempts {
  const windows = new Map<string, { failures: number; endsAt: number }>();
  const forgive = (email: string): void => void windows.delete(`account ${email}`);
  return {
    forgive,
    begin(email, client) {
      for (const [key, { endsAt }] of windows) if (endsAt <= now()) windows.delete(key);
      const counted = (
        [
          ['account', email],
          [client ? 'client' : 'everyone', client],
        ] as const
      ).map(([kind, name]) => {
        const [key, { most, withinMs }] = [`${kind} ${name}`, BUDGETS[kind]];
        const window = windows.get(key) ?? { failures: 0, endsAt: now() + withinMs };
        if (window.failures >= most)
          throw new BackstepError('sign-in-limited', { minutes: Math.ceil((window.endsAt - now()) / MINUTE_MS) });
        return { key, window };
      });
      for (const { key, window } of counted) {
        window.failures += 1;
        windows.set(key, window);
      }
      return () => {
        for (const { window } of counted) window.failures -= 1;
      };
    },
  };
}
