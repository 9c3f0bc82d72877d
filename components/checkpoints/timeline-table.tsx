import { clsx } from 'clsx';
import { createContext, type ReactNode, use } from 'react';
import { useTranslations } from 'use-intl';
import type { Repository } from '@/lib/checkpoints/overview';
import { RailCell } from '../ui/rail';
import { Time } from '../ui/time';

type Figure = 'tasks' | 'cost' | 'files';

/** The columns of figures that the repository has anything for. */
const Columns = createContext<Figure[]>([]);

interface TableProps {
  repository: Repository;
  of: 'commit' | 'checkpoint' | 'workTree';
  children: ReactNode;
}

export function TimelineTable({ repository, of, children }: TableProps): ReactNode {
  const t = useTranslations('common.column');
  const { autopilot, checkpoints } = repository;
  const counted = autopilot || checkpoints.some(({ tasks, cost }) => tasks !== null || cost !== null);
  const columns: Figure[] = [
    ...(counted ? (['tasks', 'cost'] as const) : []),
    ...(checkpoints.some(({ filesChanged }) => filesChanged !== null) ? (['files'] as const) : []),
  ];
  return (
    <table className="data-table table-fixed">
      <thead>
        <tr>
          <th className="w-7">
            <span className="sr-only">{t('change')}</span>
          </th>
          <td className="w-10 border-b sm:w-12" />
          <th className="pl-0">{t(of)}</th>
          {columns.map((name) => (
            <th key={name} className="w-19 pl-0 text-right max-xl:hidden">
              {t(name)}
            </th>
          ))}
          <th className="w-38 pl-6 max-lg:hidden">{t('date')}</th>
          <th className="w-23 max-sm:wordy:w-26 sm:w-39">
            <span className="sr-only">{t('action')}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <Columns value={columns}>{children}</Columns>
      </tbody>
    </table>
  );
}

interface RowProps {
  className?: string | false;
  picker?: ReactNode;
  rail: ReactNode;
  figures?: Partial<Record<Figure, string>>;
  time: number | null;
  actions: ReactNode;
  /** Shown in a box under the row. */
  below?: ReactNode;
  children: ReactNode;
}

/** What a narrow window has no column for moves under the title. */
export function TimelineRow({
  className,
  picker,
  rail,
  figures = {},
  time,
  actions,
  below,
  children,
}: RowProps): ReactNode {
  const t = useTranslations('common.column');
  const columns = use(Columns);
  return (
    <>
      <tr className={clsx('group [&>td]:py-2', className)}>
        <td className="pr-0">{picker}</td>
        {rail}
        <td className="wrap-anywhere pl-0">
          {children}
          <p className="flex flex-wrap gap-x-3 text-muted text-xs xl:hidden">
            {columns.map((name) => figures[name] && <span key={name}>{`${t(name)} ${figures[name]}`}</span>)}
            <span className="lg:hidden">
              <Time value={time ?? 0} />
            </span>
          </p>
        </td>
        {columns.map((name) => (
          <td
            key={name}
            className={clsx(
              'pl-0 text-right tabular-nums max-xl:hidden',
              !/\d/.test(figures[name] ?? '') && 'text-muted text-xs',
            )}
          >
            {figures[name]}
          </td>
        ))}
        <td className="pl-6 text-muted max-lg:hidden">
          <Time value={time ?? 0} />
        </td>
        <td className="pl-0">
          <div className="flex flex-wrap justify-end gap-x-1">{actions}</div>
        </td>
      </tr>
      {below && <RowBelow>{below}</RowBelow>}
    </>
  );
}

/** A span cannot follow the columns that the window hides, so the box takes its width from an `@container`. */
function RowBelow({ children }: { children: ReactNode }): ReactNode {
  return (
    <tr className="group">
      <td />
      <RailCell />
      <td className="p-0">
        <div className="relative w-[100cqw] overflow-clip bg-surface max-sm:-ml-17 sm:my-3 sm:w-[calc(100cqw-5.5rem)] sm:rounded-lg sm:border">
          {children}
        </div>
      </td>
    </tr>
  );
}
