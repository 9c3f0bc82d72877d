import { localeOfCommand } from '@/runtime/language';
import type { catalogue } from './en';
import type { Locale as KnownLocale } from './languages';
import { loadLanguage } from './load';

export type Messages = typeof catalogue;

declare module 'use-intl/core' {
  interface AppConfig {
    Locale: KnownLocale;
    Messages: Messages;
  }
}

/** The command line's language. The dashboard's differs by request: see `app/_server/language.tsx`. */
export const { messages, t } = await loadLanguage(localeOfCommand(process.argv.slice(2), process.env));

export type Translate = typeof t;
