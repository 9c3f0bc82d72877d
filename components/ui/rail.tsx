import { clsx } from 'clsx';
import type { ReactNode } from 'react';

export const MARKERS = {
  plain: 'border-edge bg-surface text-muted',
  current: 'border-action bg-action text-on-action',
  event: 'border-surface bg-accent-soft text-accent',
  pending: 'border-accent border-dashed bg-surface text-accent',
};

export const CURRENT_ROW = 'bg-accent-soft/40';

/** The cell of a timeline's row through which its line runs. The row must have the class `group`. Without children, the marker is a dot, and without a look there is none. */
export function RailCell({ look, children }: { look?: keyof typeof MARKERS; children?: ReactNode }): ReactNode {
  return (
    <td className="relative px-0 before:absolute before:-inset-y-px before:left-1/2 before:w-px before:bg-edge group-first:before:top-1/2 group-last:before:bottom-1/2">
      {look && (
        <span
          className={clsx(
            'relative mx-auto flex items-center justify-center rounded-full border font-medium text-[11px] tabular-nums',
            children === undefined ? 'size-2.5' : 'h-6 w-fit min-w-6 px-1',
            MARKERS[look],
          )}
        >
          {children}
        </span>
      )}
    </td>
  );
}
