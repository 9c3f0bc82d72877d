import { type Notice, notice } from '@/lib/errors';
import { explain } from '@/messages/explain';
import { loadLanguage } from '@/messages/load';
import { accessToken, cookieIn, sameSecret, tokenCookie, whyForeign, whyRefused } from '@/runtime/access';
import { LANGUAGE_COOKIE, localeOfRequest } from '@/runtime/language';
import { routes } from '@/runtime/routes';
import { currentTeam, type Team, whyForeignTo } from '@/runtime/team';

export interface Visit {
  url: URL;
  headers: Headers;
  isWrite: boolean;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: string;
}

/** Null lets the request in. */
export type Gate = (visit: Visit) => Promise<Answer | null>;

/** What a shared dashboard serves to someone who is not signed in. */
const OPEN_TO_READ = /^\/(sign-in|join|icon\.svg|api\/health|_next\/static\/.+)$/;
const OPEN_TO_WRITE = /^\/api\/account\/\w+$/;

/** Every request passes here first, static files included. The launch token signs in once, and `/` then leads to `page`. */
export function openGate(page: string, launchToken = ''): Gate {
  const team = currentTeam();
  if (team) return (visit) => admitToTeam(team, visit);
  const redeem = (offered: string): boolean => {
    if (!sameSecret(offered, launchToken)) return sameSecret(offered, accessToken(process.env));
    launchToken = '';
    return true;
  };
  return async ({ url, headers, isWrite }) => {
    const offered = url.searchParams.get('token');
    if (offered && !isWrite && !whyForeign(process.env, headers, false) && redeem(offered)) return signIn(url, page);
    const refusal = whyRefused(process.env, headers, isWrite);
    return refusal && refuse(headers, refusal);
  };
}

/** Roles are checked further in, where the project and the work are known. */
async function admitToTeam(team: Team, { url, headers, isWrite }: Visit): Promise<Answer | null> {
  const { pathname, search } = url;
  const foreign = whyForeignTo(team, headers, isWrite);
  if (foreign) return refuse(headers, foreign);
  if ((isWrite ? OPEN_TO_WRITE : OPEN_TO_READ).test(pathname) || (await team.sessionOf(headers))) return null;
  if (isWrite || pathname.startsWith('/api/')) return refuse(headers, notice('sign-in-required'));
  const next = pathname === '/' ? undefined : pathname + search;
  return { status: 307, headers: { Location: new URL(routes.signIn(next), team.url).href } };
}

/** Exchanges the token for a cookie that scripts cannot read, and takes it out of the address bar. */
function signIn(url: URL, page: string): Answer {
  url.searchParams.delete('token');
  const target = (url.pathname === '/' ? page : url.pathname) + url.search;
  return { status: 307, headers: { Location: target, 'Set-Cookie': tokenCookie(accessToken(process.env)) } };
}

async function refuse(headers: Headers, refusal: Notice): Promise<Answer> {
  const { locale, t } = await loadLanguage(localeOfRequest(cookieIn(headers, LANGUAGE_COOKIE), headers));
  const error = explain(t, refusal);
  const status = ['token-required', 'sign-in-required'].includes(refusal.code) ? 401 : 403;
  if (!headers.get('accept')?.includes('text/html'))
    return { status, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify({ error }) };
  const text = (words: string): string => words.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
  // The stylesheet is behind the same check, so this page carries its own few rules.
  const body = `<!doctype html><html lang="${locale}"><meta name="viewport" content="width=device-width"><title>${t('common.product')}</title>
<body style="color-scheme:light dark;background:Canvas;color:CanvasText;font:15px/1.5 system-ui;margin:0;min-height:100vh">
<main style="max-width:28rem;margin:auto;padding:25vh 1.5rem 0"><h1 style="font-size:18px">${text(error.message)}</h1><p>${text(error.hint ?? '')}</p></main>`;
  return { status, headers: { 'Content-Type': 'text/html; charset=utf-8' }, body };
}
