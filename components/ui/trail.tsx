import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

/** The way back, above a page's title. */
export function Trail({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className="mb-1 -ml-1 flex w-fit max-w-full items-center gap-0.5 rounded text-muted hover:text-ink"
    >
      <ChevronLeft aria-hidden className="size-4 shrink-0" />
      <span className="truncate">{children}</span>
    </Link>
  );
}
