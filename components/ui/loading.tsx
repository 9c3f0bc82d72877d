import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <output className="flex flex-1 items-center justify-center gap-2 py-16 text-muted">
      <LoaderCircle aria-hidden className="size-4 motion-safe:animate-spin" />
      {label}
    </output>
  );
}
