import { useEffect, useEffectEvent, useState } from 'react';
import type { Texts } from '@/lib/skills/review/improve';

interface Edit {
  name: string;
  /** The file as it was when the edit began. */
  from: string | undefined;
  text: string;
}

/**
 * What was typed outlives a reload or a stray click on a link, for as long as the tab does. Only edited files are kept,
 * so the others follow the disk. Returns those that have changed there under a kept edit. `texts` is null until an edit.
 */
export function useKeptTexts(
  key: string,
  originals: Texts,
  texts: Texts | null,
  restore: (texts: Texts) => void,
): string[] {
  const [overtaken, setOvertaken] = useState<string[]>([]);
  const load = useEffectEvent((stored: string | null) => {
    const edits = (JSON.parse(stored ?? '[]') as Edit[]).filter(
      ({ name, from, text }) => originals[name] !== text && (from === undefined || Object.hasOwn(originals, name)),
    );
    if (edits.length === 0) return sessionStorage.removeItem(key);
    setOvertaken(edits.filter(({ name, from }) => from !== originals[name]).map(({ name }) => name));
    restore(Object.fromEntries(edits.map(({ name, text }) => [name, text])));
  });
  useEffect(() => load(sessionStorage.getItem(key)), [key]);
  useEffect(() => {
    if (!texts) return;
    const edits = Object.entries(texts)
      .map(([name, text]): Edit => ({ name, from: originals[name], text }))
      .filter(({ from, text }) => from !== text);
    if (edits.length === 0) setOvertaken([]);
    try {
      sessionStorage.setItem(key, JSON.stringify(edits));
    } catch {
      // A text past the browser's quota is still in the editor.
    }
  }, [key, originals, texts]);
  return overtaken;
}
