import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ShownRule } from '@/lib/rules/details';

export const RULE_TEXT = 'wrap-anywhere whitespace-pre-line';

export function Priority({ value }: { value: number }): ReactNode {
  const t = useTranslations('common.rule');
  return <span className="font-medium tabular-nums">{t('priority', { priority: value })}</span>;
}

/** A version's whole text, over its number, priority and category. `children` are more such facts. */
export function RuleText({
  rule,
  faded,
  children,
}: {
  rule: Omit<ShownRule, 'id'>;
  faded?: boolean;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations('common.rule');
  return (
    <>
      <p className={clsx(RULE_TEXT, faded && 'text-muted')}>{rule.text}</p>
      <Facts>
        <span className="font-mono">{t('version', { version: rule.version })}</span>
        <Priority value={rule.priority} />
        <span>{rule.category}</span>
        {children}
      </Facts>
    </>
  );
}

export function Facts({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <p
      className={clsx(
        'wrap-anywhere mt-0.5 flex flex-wrap items-center gap-x-2.5 gap-y-0.5 text-muted text-xs',
        className,
      )}
    >
      {children}
    </p>
  );
}
