import { type NextRequest, NextResponse } from 'next/server';
import { type Notice, notice } from '@/lib/errors';
import { explain } from '@/messages/explain';
import { loadLanguage } from '@/messages/load';
import { accessToken, COOKIE_OPTIONS, cookieName, sameSecret, whyForeign, whyRefused } from '@/runtime/access';
import { LANGUAGE_COOKIE, localeOfRequest } from '@/runtime/language';
import { routes } from '@/runtime/routes';
import { currentTeam, type Team, whyForeignTo } from '@/runtime/team';

const HEADERS = {
  'Content-Security-Policy':
    "connect-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** What a shared dashboard serves to someone who is not signed in. */
const OPEN_TO_READ = /^\/(sign-in|join|icon\.svg|api\/health|_next\/static\/.+)$/;
const OPEN_TO_WRITE = /^\/api\/account\/\w+$/;

/** Every request passes here first, static files included. */
export function proxy(request: NextRequest): NextResponse | Promise<NextResponse> {
  const isWrite = !['GET', 'HEAD'].includes(request.method);
  const team = currentTeam();
  if (team) return admitToTeam(team, request, isWrite);
  const offered = request.nextUrl.searchParams.get('token');
  if (offered && !isWrite && !whyForeign(process.env, request.headers, false) && redeem(offered))
    return signIn(request);
  const refusal = whyRefused(process.env, request.headers, isWrite);
  return refusal ? refuse(request, refusal) : NextResponse.next({ headers: HEADERS });
}

/** Roles are checked further in, where the project and the work are known. */
async function admitToTeam(team: Team, request: NextRequest, isWrite: boolean): Promise<NextResponse> {
  const { pathname, search } = request.nextUrl;
  const foreign = whyForeignTo(team, request.headers, isWrite);
  if (foreign) return refuse(request, foreign);
  if ((isWrite ? OPEN_TO_WRITE : OPEN_TO_READ).test(pathname) || (await team.sessionOf(request.headers)))
    return NextResponse.next({ headers: HEADERS });
  if (isWrite || pathname.startsWith('/api/')) return refuse(request, notice('sign-in-required'));
  const next = pathname === '/' ? undefined : pathname + search;
  return NextResponse.redirect(new URL(routes.signIn(next), team.url), { headers: HEADERS });
}

function redeem(offered: string): boolean {
  if (!sameSecret(offered, process.env.BACKSTEP_LAUNCH_TOKEN)) return sameSecret(offered, accessToken(process.env));
  process.env.BACKSTEP_LAUNCH_TOKEN = '';
  return true;
}

/** Exchanges the token for a cookie that scripts cannot read, and takes it out of the address bar. */
function signIn(request: NextRequest): NextResponse {
  const target = new URL(request.url);
  target.searchParams.delete('token');
  if (target.pathname === '/') target.pathname = process.env.BACKSTEP_START_PAGE ?? '/';
  const token = accessToken(process.env);
  const response = NextResponse.redirect(target, { headers: HEADERS });
  response.cookies.set(cookieName(token), token, COOKIE_OPTIONS);
  return response;
}

async function refuse(request: NextRequest, refusal: Notice): Promise<NextResponse> {
  const { locale, t } = await loadLanguage(
    localeOfRequest(request.cookies.get(LANGUAGE_COOKIE)?.value, request.headers),
  );
  const error = explain(t, refusal);
  const status = ['token-required', 'sign-in-required'].includes(refusal.code) ? 401 : 403;
  if (!request.headers.get('accept')?.includes('text/html'))
    return NextResponse.json({ error }, { status, headers: HEADERS });
  const text = (words: string): string => words.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
  // The stylesheet is behind the same check, so this page carries its own few rules.
  const page = `<!doctype html><html lang="${locale}"><meta name="viewport" content="width=device-width"><title>${t('common.product')}</title>
<body style="color-scheme:light dark;background:Canvas;color:CanvasText;font:15px/1.5 system-ui;margin:0;min-height:100vh">
<main style="max-width:28rem;margin:auto;padding:25vh 1.5rem 0"><h1 style="font-size:18px">${text(error.message)}</h1><p>${text(error.hint ?? '')}</p></main>`;
  return new NextResponse(page, { status, headers: { ...HEADERS, 'Content-Type': 'text/html; charset=utf-8' } });
}
