import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Side } from '@/lib/operations/plan';
import { versionLabel } from '@/messages/labels';
import { Time } from '../ui/time';
import { Verdict } from '../ui/verdict';

interface Props {
  from: Side;
  to: Side;
  /** More to show on each card. */
  extras?: [ReactNode, ReactNode];
}

/** Where a change starts and where it leads. */
export function SidePair({ from, to, extras }: Props): ReactNode {
  const t = useTranslations('web.change');
  const dated = from.time !== undefined || to.time !== undefined;
  return (
    <div className="grid grid-cols-[1fr_auto_1fr] items-center gap-2 sm:gap-3">
      <SideCard label={t('now')} side={from} dated={dated}>
        {extras?.[0]}
      </SideCard>
      <ArrowRight aria-hidden className="size-4 text-muted" />
      <SideCard label={t('after')} side={to} dated={dated} target>
        {extras?.[1]}
      </SideCard>
    </div>
  );
}

function SideCard({
  label,
  side,
  dated,
  target,
  children,
}: {
  label: string;
  side: Side;
  /** Either card has a time. On a phone both then keep a line for it, and stay level. */
  dated: boolean;
  target?: true;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations();
  return (
    <div
      className={`flex h-full min-w-0 flex-col rounded-lg border px-3 py-2.5 ${target ? 'border-accent/35 bg-accent-soft/50' : 'bg-subtle'}`}
    >
      <p
        className={`flex flex-wrap justify-between gap-x-2 text-muted text-xs max-sm:flex-col ${dated ? 'max-sm:min-h-9' : ''}`}
      >
        <span className="font-medium">{label}</span>
        {side.time !== undefined && <Time value={side.time} />}
      </p>
      <p className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="wrap-anywhere mr-auto font-mono font-semibold">{versionLabel(t, side.version)}</span>
        <span className="flex flex-wrap items-center gap-x-2">
          {side.score !== undefined && <span className="font-semibold tabular-nums">{side.score}</span>}
          <Verdict verdict={side.verdict} />
        </span>
      </p>
      {side.note && <p className="mt-0.5 truncate text-muted text-xs">{side.note}</p>}
      {children}
    </div>
  );
}
