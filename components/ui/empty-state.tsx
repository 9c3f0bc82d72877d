import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  text?: string | null;
  heading?: 'h1' | 'h2';
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, heading: Heading = 'h2', children }: Props): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-6 py-16 text-center">
      <span className="mb-4 grid size-10 place-items-center rounded-xl border bg-subtle text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <Heading className="wrap-anywhere font-semibold text-[15px]">{title}</Heading>
      {text && <p className="wrap-anywhere mt-1.5 text-pretty text-muted">{text}</p>}
      {children && <div className="mt-5 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
