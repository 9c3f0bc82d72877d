import { useTranslations } from 'use-intl';
import type { Notice } from '@/lib/errors';
import type { Messages } from '@/messages';
import { type Explained, explain } from '@/messages/explain';

/** A hint may tell a terminal what to type. It gives way to one written for the browser, or else to buttons. */
export function useExplain(): (notice: Notice, place?: { withButtons: boolean }) => Explained {
  const t = useTranslations();
  return (notice, place) => {
    const explained = explain(t, notice);
    const own = `web.hints.${notice.code as keyof Messages['web']['hints']}` as const;
    if (t.has(own)) return { ...explained, hint: t(own, notice.params) };
    return place?.withButtons ? { ...explained, hint: null } : explained;
  };
}
