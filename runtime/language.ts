import { parseArgs } from 'node:util';
import Negotiator from 'negotiator';
import { LOCALES, type Locale } from '@/messages/languages';
import type { Env } from './env';

export const LANGUAGE_COOKIE = 'backstep-language';

/** Offered without a region, so that every region of a language matches. */
const OFFERED = LOCALES.map((locale) => locale.replace(/-.*/, ''));

function negotiate(accepted: string): Locale | undefined {
  const language = new Negotiator({ headers: { 'accept-language': accepted } }).language(OFFERED);
  return LOCALES[OFFERED.indexOf(language ?? '')];
}

/** Reads a language tag or a POSIX locale: `ja`, `es-MX`, `zh_CN.UTF-8`. */
export function localeNamed(name: string): Locale | undefined {
  return negotiate(name.replace(/[.@].*/, '').replaceAll('_', '-'));
}

/** The choice made with the switch, else the browser's. */
export function localeOfRequest(chosen: string | undefined, headers: Headers): Locale {
  return localeNamed(chosen ?? '') ?? negotiate(headers.get('accept-language') ?? '') ?? 'en';
}

/** `--lang`, else the locale as gettext reads it. Help is built in this language, so it comes before the real parsing. */
export function localeOfCommand(args: string[], env: Env): Locale {
  const text = { type: 'string' } as const;
  const { lang } = parseArgs({ args, strict: false, options: { lang: text, reason: text } }).values;
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || '';
  const preferred = /^(C|POSIX)(\.|$)/.test(locale) ? [] : [...(env.LANGUAGE ?? '').split(':'), locale];
  return [typeof lang === 'string' ? lang : '', ...preferred].map(localeNamed).find(Boolean) ?? 'en';
}
