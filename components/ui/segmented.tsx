import type { ReactNode } from 'react';

interface Props<V extends string> {
  label: string;
  /** Undefined until one is chosen. */
  value: V | undefined;
  options: { value: V; label: string; lang?: string }[];
  onChange: (value: V) => void;
}

export function Segmented<V extends string>({ label, value, options, onChange }: Props<V>): ReactNode {
  return (
    <fieldset
      aria-label={label}
      className="inline-flex min-h-8 min-w-0 max-w-full shrink-0 flex-wrap rounded-md bg-hover p-0.5"
    >
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          lang={option.lang}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="h-7 whitespace-nowrap rounded px-2 sm:px-2.5 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-control"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
