import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';

type Sides = [string, string];

/** Rules at two times, side by side. On a phone each row stacks. */
export function PairTable({ label, sides, children }: { label: string; sides: Sides; children: ReactNode }): ReactNode {
  const t = useTranslations('common.rule.column');
  return (
    <table aria-label={label} className="data-table table-fixed">
      <thead className="bg-subtle max-sm:hidden">
        <tr>
          <th className="w-36">{t('rule')}</th>
          <th>{sides[0]}</th>
          <th>{sides[1]}</th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

interface RowProps {
  group: string;
  badge: ReactNode;
  sides: Sides;
  /** Null where the rule is not active. */
  left: ReactNode;
  right: ReactNode;
}

export function PairRow({ group, badge, sides, left, right }: RowProps): ReactNode {
  const t = useTranslations('web.ruleChange');
  const cell = (side: string, content: ReactNode): ReactNode => (
    <td className="max-sm:flex max-sm:gap-2 max-sm:pt-0">
      <span className="w-18 shrink-0 font-medium text-muted text-xs leading-5 sm:hidden">{side}</span>
      <div className="min-w-0">{content || <span className="text-muted">{t('inactive')}</span>}</div>
    </td>
  );
  return (
    <tr className="align-top max-sm:block">
      <td className="max-sm:flex max-sm:items-center max-sm:gap-2">
        {badge}
        <p className="wrap-anywhere font-mono text-muted text-xs sm:mt-0.5">{group}</p>
      </td>
      {cell(sides[0], left)}
      {cell(sides[1], right)}
    </tr>
  );
}
