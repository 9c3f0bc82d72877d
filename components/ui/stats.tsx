import type { ReactNode } from 'react';

export interface Stat {
  label: string;
  value: string;
  /** The value is a word in place of a figure. */
  unknown?: boolean;
  note?: string | undefined;
}

/** A row of headline figures. */
export function Stats({ stats }: { stats: Stat[] }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line lg:grid-cols-4">
      {stats.map(({ label, value, unknown, note }) => (
        <div key={label} className="bg-surface px-4 py-3">
          <dt className="font-medium text-muted text-xs">{label}</dt>
          <dd className={`mt-1 text-xl tabular-nums tracking-tight ${unknown ? 'text-muted' : 'font-semibold'}`}>
            {value}
          </dd>
          {note && <dd className="mt-0.5 text-muted text-xs">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
