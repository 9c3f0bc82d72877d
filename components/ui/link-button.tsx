import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Need } from '@/lib/projects/roles';
import { useRefusal } from '../hooks/use-viewer';
import { Button, buttonClass, type Look } from './button';

interface Props extends Look {
  href: string;
  icon?: LucideIcon;
  title?: string;
  need?: Need;
  children: ReactNode;
}

export function LinkButton({ href, icon: Icon, title, need, children, ...look }: Props): ReactNode {
  if (useRefusal(need))
    return (
      <Button need={need} icon={Icon} {...look}>
        {children}
      </Button>
    );
  return (
    <Link href={href} prefetch={false} title={title} className={buttonClass(look)}>
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      <span className="truncate">{children}</span>
    </Link>
  );
}
