import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

/** A line that opens to more. */
export function Disclosure({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="group/more">
      <summary className="flex w-fit list-none gap-2 rounded text-muted hover:text-ink">
        <ChevronRight aria-hidden className="mt-0.5 size-4 shrink-0 group-open/more:rotate-90" />
        {title}
      </summary>
      <div className="wrap-anywhere mt-1 ml-6">{children}</div>
    </details>
  );
}
