import { createTranslator } from 'use-intl/core';
import { en } from './en';

export type Messages = typeof en;

declare module 'use-intl/core' {
  interface AppConfig {
    Locale: 'en';
    Messages: Messages;
  }
}

export const LOCALE = 'en';
export const messages: Messages = en;
export const t = createTranslator({ locale: LOCALE, messages });

export type Translate = typeof t;
