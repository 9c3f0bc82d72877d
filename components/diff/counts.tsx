import type { ReactNode } from 'react';
import { useFormatter } from 'use-intl';

export function Counts({ added, removed }: { added: number; removed: number }): ReactNode {
  const format = useFormatter();
  return (
    <span className="flex shrink-0 gap-1.5 font-medium text-xs tabular-nums">
      {added > 0 && <span className="text-good">+{format.number(added)}</span>}
      {removed > 0 && <span className="text-bad">−{format.number(removed)}</span>}
    </span>
  );
}
