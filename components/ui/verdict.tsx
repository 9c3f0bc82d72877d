import type { ReactNode } from 'react';
import { Badge, type Tone } from './badge';

const TONE_OF: Record<string, Tone> = { PASS: 'good', CAUTION: 'warn', FAIL: 'bad' };

export function verdictTone(verdict: string | null | undefined): Tone {
  return TONE_OF[/^[A-Z]+/.exec(verdict ?? '')?.[0] ?? ''] ?? 'neutral';
}

/** What follows the word, such as "(partial)", stands quietly beside it. */
export function Verdict({ verdict }: { verdict: string | null | undefined }): ReactNode {
  const [word, rest] = verdict?.split(/ (?=\()/) ?? [];
  if (!word) return null;
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1">
      <Badge tone={verdictTone(word)}>{word}</Badge>{' '}
      {rest && <span className="font-normal text-[11px] text-muted">{rest}</span>}
    </span>
  );
}
