import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { Need } from '@/lib/projects/roles';
import { useHydrated } from '../hooks/use-hydrated';
import { useRefusal } from '../hooks/use-viewer';

const VARIANTS = {
  danger: 'bg-danger text-on-action shadow-control not-disabled:hover:brightness-110',
  primary: 'bg-action text-on-action shadow-control not-disabled:hover:brightness-110',
  secondary: 'border border-edge bg-raised shadow-control not-disabled:hover:bg-hover',
  quiet: 'text-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink',
};

const SIZES = { normal: 'h-8 px-3', small: 'h-7 px-2 text-xs' };

export interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that should look like a button. */
export function buttonClass({ variant = 'secondary', size = 'normal' }: Look = {}): string {
  const base =
    'inline-flex max-w-full shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50';
  return clsx(base, VARIANTS[variant], SIZES[size]);
}

interface Props extends ComponentProps<'button'>, Look {
  icon?: LucideIcon;
  pending?: boolean;
  /** For someone who lacks it, the button is disabled and says why. */
  need?: Need;
}

export function Button({
  variant,
  size,
  icon,
  pending,
  need,
  disabled,
  className,
  children,
  ...rest
}: Props): ReactNode {
  const refusal = useRefusal(need);
  // Before the scripts run, the browser would send the form by itself, which only reloads the page and loses what was typed.
  const early = !useHydrated() && rest.type === 'submit';
  const Icon = pending ? LoaderCircle : icon;
  return (
    <button
      type="button"
      disabled={disabled || pending || early}
      className={clsx(buttonClass({ variant, size }), className)}
      {...rest}
      {...(refusal && { disabled: true, title: refusal })}
    >
      {Icon && <Icon aria-hidden className={clsx('size-3.5 shrink-0', pending && 'motion-safe:animate-spin')} />}
      {children && <span className="truncate">{children}</span>}
    </button>
  );
}
