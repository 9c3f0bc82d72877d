import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  /** What the choice of no filter is called. */
  any: string;
  value: string | undefined;
  options: [value: string, label: string][];
  onChange: (value: string) => void;
}

/** A filter as a pill that is as wide as what it says. The browser's own list lies over it, for keyboards and phones. */
export function FilterSelect({ label, any, value, options, onChange }: Props): ReactNode {
  const all = !value || options.some(([each]) => each === value) ? options : [...options, [value, value]];
  return (
    <span
      className={clsx(
        'relative inline-flex h-7 max-w-full items-center gap-1 rounded-md border pr-1.5 pl-2 text-xs outline-accent outline-offset-1 has-focus-visible:outline-2',
        value ? 'border-accent/30 bg-accent-soft text-accent' : 'border-edge text-muted hover:bg-hover hover:text-ink',
      )}
    >
      <span aria-hidden className="truncate">
        {label}
        {value && <span className="ml-1.5 font-semibold">{all.find(([each]) => each === value)?.[1]}</span>}
      </span>
      <ChevronDown aria-hidden className="size-3 shrink-0" />
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value)}
        className="absolute inset-0 w-full cursor-pointer bg-raised text-ink opacity-0"
      >
        <option value="">{any}</option>
        {all.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}
