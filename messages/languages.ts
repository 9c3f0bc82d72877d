/** Each under its own name, which is how a reader who is lost in another finds it. */
export const LANGUAGES = { en: 'English', 'zh-CN': '简体中文', ja: '日本語', es: 'Español' } as const;

export type Locale = keyof typeof LANGUAGES;

export const LOCALES = Object.keys(LANGUAGES) as Locale[];
