import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { hashPassword } from 'better-auth/crypto';
import { betterAuth } from 'better-auth/minimal';
import { transaction } from '@/db/open';
import { selectSetting, setSetting } from '@/db/queries/settings';
import { accounts, sessions, users, verifications } from '@/db/schema';
import type { Context } from '@/lib/context';
import { LIMITS } from '@/lib/limits';
import { cookieName, newToken } from './access';
import type { Team } from './team';

const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** better-auth keeps passwords and sessions. Its own endpoints are not mounted, so none of them can be reached. */
export function openAccounts({ db }: Context, url: URL, clientHeader: string | undefined): Team {
  const secret = transaction(db, () => {
    const kept = selectSetting(db, 'team')?.secret ?? newToken() + newToken();
    setSetting(db, 'team', { url: url.origin, secret: kept });
    return kept;
  });
  // This variable would overrule the option below.
  process.env.BETTER_AUTH_TELEMETRY = 'false';
  const schema = { user: users, session: sessions, account: accounts, verification: verifications };
  const { api } = betterAuth({
    baseURL: url.origin,
    secret,
    database: drizzleAdapter(db, { provider: 'sqlite', schema }),
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: LIMITS.passwordLength.most },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: cookieName(secret), useSecureCookies: url.protocol === 'https:' },
    telemetry: { enabled: false },
    logger: { level: 'error' },
  });
  return {
    url,
    clientHeader,
    sessionOf: async (headers) => (await api.getSession({ headers }))?.session.id,
    async signIn(email, password) {
      const response = await api.signInEmail({ body: { email, password }, asResponse: true });
      return response.ok ? response.headers.getSetCookie() : null;
    },
    signOut: async (headers) => (await api.signOut({ headers, asResponse: true })).headers.getSetCookie(),
    hash: hashPassword,
  };
}
