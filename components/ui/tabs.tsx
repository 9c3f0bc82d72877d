import type { ReactNode } from 'react';
import { useFormatter } from 'use-intl';

interface Props<V extends string> {
  label: string;
  value: V;
  tabs: { value: V; label: string; count?: number | undefined }[];
  onChange: (value: V) => void;
  /** For tabs of any number: they go on in further rows, so that none is out of sight. */
  wrap?: boolean;
}

/** The parts of one page. */
export function Tabs<V extends string>({ label, value, tabs, onChange, wrap }: Props<V>): ReactNode {
  const format = useFormatter();
  return (
    <nav
      aria-label={label}
      className={`flex gap-x-4 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] sm:gap-x-6 ${wrap ? 'flex-wrap' : ''}`}
    >
      {tabs.map((tab) => (
        <button
          key={tab.value}
          type="button"
          aria-current={tab.value === value ? 'page' : undefined}
          onClick={() => onChange(tab.value)}
          className="flex h-9 shrink-0 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
        >
          {tab.label}
          {tab.count ? (
            <span className="rounded-full bg-hover px-1.5 text-[11px] leading-4.5 tabular-nums">
              {format.number(tab.count)}
            </span>
          ) : null}
        </button>
      ))}
    </nav>
  );
}
