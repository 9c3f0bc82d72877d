import { IntlMessageFormat } from 'intl-messageformat';
import { localeOfCommand } from '@/runtime/language';
import { catalogue } from './en';
import type { Locale as KnownLocale } from './languages';
import { languageOf, loadLanguage } from './load';

export type Messages = typeof catalogue;

declare module 'use-intl/core' {
  interface AppConfig {
    Locale: KnownLocale;
    Messages: Messages;
  }
}

// Its own way goes through every locale that ICU has, which takes a command 10 ms. Ours are all among them.
IntlMessageFormat.resolveLocale = (locale) => new Intl.Locale(String(locale));

/** The command line's language. The dashboard's differs by request: see `app/_server/language.tsx`. */
export let { messages, t } = languageOf('en', catalogue);

/** Changes it from English to the one that the command or its environment names. */
export async function speakAsAsked(): Promise<void> {
  ({ messages, t } = await loadLanguage(localeOfCommand(process.argv.slice(2), process.env)));
}

export type Translate = typeof t;
