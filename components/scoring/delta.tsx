import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { deltaLabel } from '@/messages/scores';

export function Delta({ delta, significant = false }: { delta: number | null; significant?: boolean }): ReactNode {
  const tone = !delta ? 'text-muted' : delta > 0 ? 'text-good' : 'text-bad';
  return (
    <span className={clsx('whitespace-nowrap tabular-nums', tone, delta && 'font-semibold')}>
      {deltaLabel(delta, significant)}
    </span>
  );
}
