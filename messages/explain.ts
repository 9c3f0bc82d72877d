import type { Notice } from '@/lib/errors';
import type { Messages, Translate } from '.';

export interface Explained {
  code: Notice['code'];
  message: string;
  /** What to do about it. */
  hint: string | null;
}

export function explain(t: Translate, { code, params }: Notice): Explained {
  const hint = `hints.${code as keyof Messages['hints']}` as const;
  return { code, message: t(`notices.${code}`, params), hint: t.has(hint) ? t(hint, params) : null };
}
