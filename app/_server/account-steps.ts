import * as z from 'zod/mini';
import type { Context } from '@/lib/context';
import { BackstepError } from '@/lib/errors';
import { limitAttempts } from '@/lib/team/attempts';
import { spellEmail } from '@/lib/team/fields';
import { type Offer, offerOf, redeemLink } from '@/lib/team/join';
import type { Team } from '@/runtime/team';
import { parseInput } from './input';

interface Call {
  ctx: Context;
  team: Team;
  headers: Headers;
  input: unknown;
}

export interface Outcome {
  cookies?: string[];
  offer?: Offer;
}

const text = z.string().check(z.maxLength(1000));
const attempts = limitAttempts(Date.now);

async function signIn({ team, headers }: Call, email: string, password: string): Promise<string[]> {
  // A proxy that appends puts what it saw itself last.
  const client = team.clientHeader && headers.get(team.clientHeader)?.split(',').at(-1)?.trim();
  const succeeded = attempts.begin(email, client || null);
  const cookies = await team.signIn(email, password);
  if (!cookies) throw new BackstepError('sign-in-failed');
  succeeded();
  return cookies;
}

/** All that can be done without being signed in. */
export const ACCOUNT_STEPS = {
  async signIn(call) {
    const { email, password } = parseInput(z.object({ email: text, password: text }), call.input);
    return { cookies: await signIn(call, spellEmail(email), password) };
  },
  signOut: async ({ team, headers }) => ({ cookies: await team.signOut(headers) }),
  offer: async ({ ctx, input }) => ({ offer: offerOf(ctx, parseInput(text, input)) }),
  async join(call) {
    const answer = parseInput(z.object({ token: text, name: text, email: text, password: text }), call.input);
    let cookies: string[] | null = null;
    const { email } = await redeemLink(call.ctx, answer, {
      hash: call.team.hash,
      async verify(known, password) {
        cookies = await signIn(call, known, password);
      },
    });
    attempts.forgive(email);
    return { cookies: cookies ?? (await call.team.signIn(email, answer.password)) ?? [] };
  },
} satisfies Record<string, (call: Call) => Promise<Outcome>>;

export type AccountStep = keyof typeof ACCOUNT_STEPS;
