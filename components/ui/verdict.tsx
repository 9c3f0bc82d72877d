import type { ReactNode } from 'react';
import { Badge, type Tone } from './badge';

const TONE_OF: Record<string, Tone> = { PASS: 'good', CAUTION: 'warn', FAIL: 'bad' };

export function verdictTone(verdict: string | null | undefined): Tone {
  return TONE_OF[/^[A-Z]+/.exec(verdict ?? '')?.[0] ?? ''] ?? 'neutral';
}

export function Verdict({ verdict }: { verdict: string | null | undefined }): ReactNode {
  return verdict ? <Badge tone={verdictTone(verdict)}>{verdict}</Badge> : null;
}
