import type { Result } from '@/app/_server/access';
import type { AccountStep } from '@/app/_server/account-steps';
import type { Offer } from '@/lib/team/join';
import { routes } from '@/runtime/routes';
import { type Action, useAction } from '../hooks/use-action';
import { readResult } from '../hooks/use-view';

export function callAccount(step: AccountStep, input: unknown): Promise<Result<Offer | null>> {
  return fetch(`/api/account/${step}`, { method: 'POST', body: JSON.stringify(input) }).then(readResult<Offer | null>);
}

/** It loads a whole new page, so that nothing of this person's stays in memory. */
export function useSignOut(): Action<null, unknown> {
  return useAction(
    () => callAccount('signOut', null),
    () => window.location.assign(routes.signIn()),
  );
}
