import { randomBytes, timingSafeEqual } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BackstepError, type Notice, notice } from '@/lib/errors';
import { sha256 } from '@/lib/files/hash';
import { statOf } from '@/lib/files/read';
import { dataDirOf, type Env } from './env';

export const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

export const COOKIE_OPTIONS = { httpOnly: true, sameSite: 'lax', maxAge: 365 * 24 * 60 * 60 } as const;

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** The secret in the printed link. It is made on first use and lasts until its file is deleted. */
export function accessToken(env: Env): string {
  const file = path.join(dataDirOf(env), 'token');
  if (!statOf(file)) {
    // Linking a finished file into place: of two servers that start together, one wins and both read its token.
    const draft = `${file}.${process.pid}`;
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, newToken(), { mode: 0o600 });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!statOf(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  const token = readFileSync(file, 'utf8').trim();
  if (token.length < 16) throw new BackstepError('token-damaged', { path: file });
  return token;
}

export function sameSecret(given: string | null | undefined, secret: string | undefined): boolean {
  return !!given && !!secret && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(secret)));
}

/** Browsers share cookies between ports, so each data folder has a name of its own: the demo signs nobody out. */
export function cookieName(token: string): string {
  return `backstep-${sha256(token).slice(0, 8)}`;
}

export function tokenCookie(token: string): string {
  return `${cookieName(token)}=${token}; Path=/; Max-Age=${COOKIE_OPTIONS.maxAge}; HttpOnly; SameSite=lax`;
}

export function cookieIn(headers: Headers, name: string): string | undefined {
  return new RegExp(`(?:^|;\\s*)${name}=([^;]*)`).exec(headers.get('cookie') ?? '')?.[1];
}

/** Refuses a name that was rebound to this machine, and a write that another site's page sent. */
export function whyForeign(env: Env, headers: Headers, isWrite: boolean): Notice | null {
  const host = headers.get('host')?.toLowerCase() ?? '';
  const allowed = [
    ...LOOPBACK_NAMES,
    ...(env.BACKSTEP_ALLOWED_HOSTS ?? '')
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  ];
  if (!allowed.includes(host) && !allowed.includes(host.replace(/:\d+$/, ''))) return notice('host-refused', { host });
  const origin = headers.get('origin')?.toLowerCase();
  return isWrite && origin !== `http://${host}` && origin !== `https://${host}` ? notice('origin-refused') : null;
}

/** The one access rule of local use, for the gate, pages, data routes and actions alike. */
export function whyRefused(env: Env, headers: Headers, isWrite: boolean): Notice | null {
  const foreign = whyForeign(env, headers, isWrite);
  if (foreign) return foreign;
  const token = accessToken(env);
  const cookie = cookieIn(headers, cookieName(token));
  const bearer = headers.get('authorization')?.replace(/^Bearer /i, '');
  return sameSecret(cookie, token) || sameSecret(bearer, token) ? null : notice('token-required');
}
