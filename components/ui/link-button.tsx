import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { buttonClass, type Look } from './button';

interface Props extends Look {
  href: string;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function LinkButton({ href, icon: Icon, title, children, ...look }: Props): ReactNode {
  return (
    <Link href={href} prefetch={false} title={title} className={buttonClass(look)}>
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      <span className="truncate">{children}</span>
    </Link>
  );
}
