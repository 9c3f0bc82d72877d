import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge, type Tone } from './badge';

const TONE_OF: Record<string, Tone> = { PASS: 'good', CAUTION: 'warn', FAIL: 'bad' };

export function verdictTone(verdict: string | null | undefined): Tone {
  return TONE_OF[/^[A-Z]+/.exec(verdict ?? '')?.[0] ?? ''] ?? 'neutral';
}

/** What follows the word, such as "(partial)", stands quietly beside it. */
export function Verdict({ verdict }: { verdict: string | null | undefined }): ReactNode {
  const t = useTranslations('web.scores');
  const [word, rest] = verdict?.split(/ (?=\()/) ?? [];
  if (!word) return null;
  const partial = rest === '(partial)';
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1">
      <Badge tone={verdictTone(word)}>{word}</Badge>{' '}
      {rest && (
        <span
          title={partial ? t('partialText') : undefined}
          className="relative whitespace-nowrap font-normal text-[11px] text-muted"
        >
          {partial ? t('partial') : rest}
        </span>
      )}
    </span>
  );
}
