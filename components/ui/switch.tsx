import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  text: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

/** A setting that takes effect at once. */
export function Switch({ label, text, checked, disabled, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="flex items-start justify-between gap-6">
      <div className="min-w-0 max-w-3xl">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-text`} className="wrap-anywhere text-muted">
          {text}
        </p>
      </div>
      <button
        id={id}
        type="button"
        role="switch"
        aria-checked={checked}
        aria-describedby={`${id}-text`}
        disabled={disabled}
        onClick={() => onChange(!checked)}
        className="group mt-0.5 h-5 w-9 shrink-0 rounded-full bg-muted/60 p-0.5 disabled:opacity-50 aria-checked:bg-action"
      >
        <span className="block size-4 rounded-full bg-on-action shadow-control group-aria-checked:translate-x-4 motion-safe:transition-transform" />
      </button>
    </div>
  );
}
