import type { Metadata } from 'next';
import { cookies, headers } from 'next/headers';
import type { ReactNode } from 'react';
import { MoreMessages } from '@/components/shell/more-messages';
import type { Messages, Translate } from '@/messages';
import { type Language, loadLanguage } from '@/messages/load';
import { LANGUAGE_COOKIE, localeOfRequest } from '@/runtime/language';

export async function chosenLanguage(): Promise<string | undefined> {
  return (await cookies()).get(LANGUAGE_COOKIE)?.value;
}

export async function requestLanguage(): Promise<Language> {
  return loadLanguage(localeOfRequest(await chosenLanguage(), await headers()));
}

/** A page's `generateMetadata`. */
export function titled(key: Parameters<Translate>[0]): () => Promise<Metadata> {
  return async () => ({ title: (await requestLanguage()).t(key) });
}

/** Sends the browser these sections of the catalogue as well. */
export async function WithMessages({
  sections,
  children,
}: {
  sections: (keyof Messages)[];
  children: ReactNode;
}): Promise<ReactNode> {
  const { messages } = await requestLanguage();
  return (
    <MoreMessages messages={JSON.stringify(Object.fromEntries(sections.map((name) => [name, messages[name]])))}>
      {children}
    </MoreMessages>
  );
}
