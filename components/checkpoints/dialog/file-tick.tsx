import type { ReactNode } from 'react';

interface Props {
  path: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children?: ReactNode;
}

export function FileTick({ path, checked, onChange, children }: Props): ReactNode {
  return (
    <label className="flex cursor-pointer flex-wrap items-center gap-x-2.5 px-3 py-1 hover:bg-subtle">
      <input type="checkbox" className="tick" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      <span className="wrap-anywhere font-mono text-xs">{path}</span>
      {children}
    </label>
  );
}
