import { createTranslator } from 'use-intl/core';
import type { Messages } from '.';
import type { Locale } from './languages';

// A test, not the compiler, holds the other languages to the English keys.
const CATALOGUES: Record<Locale, () => Promise<{ catalogue: unknown }>> = {
  en: () => import('./en'),
  'zh-CN': () => import('./zh-CN'),
  ja: () => import('./ja'),
  es: () => import('./es'),
};

export interface Language {
  locale: Locale;
  messages: Messages;
  t: ReturnType<typeof createTranslator<Messages>>;
}

export function languageOf(locale: Locale, messages: Messages): Language {
  return { locale, messages, t: createTranslator({ locale, messages }) };
}

export async function loadLanguage(locale: Locale): Promise<Language> {
  return languageOf(locale, (await CATALOGUES[locale]()).catalogue as Messages);
}
