import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Progress } from '@/lib/checkpoints/details';
import { figure, money, resultLabel } from '@/messages/labels';
import type { PartProps } from '../../change/domains';
import { SidePair } from '../../change/sides';
import { detailsOf } from './details';

export function Sides({ preview }: PartProps): ReactNode {
  const t = useTranslations('web.repository');
  const translate = useTranslations();
  const { action, from, to } = preview;
  const { progress, commits } = detailsOf(preview);
  if (action === 'work.return') return null;
  // These do not lead to the point that they name, so there is no pair to show.
  if (action === 'checkpoint.revert' || action === 'checkpoint.pick' || action === 'checkpoint.create')
    return (
      <div className="rounded-lg border bg-subtle px-3 py-2.5">
        <p className="font-medium text-muted text-xs">{t(`sole.${action}`)}</p>
        <p className="wrap-anywhere mt-1 font-mono font-semibold">{to.version}</p>
        {to.note && <p className="mt-0.5 truncate text-muted text-xs">{to.note}</p>}
      </div>
    );
  // The newest commit that a rollback takes back is the present one.
  const newest =
    action === 'checkpoint.rollback' && commits?.listed.find(({ id }) => id.startsWith(from.version ?? ' '));
  const known = progress && [progress.before, progress.after].flatMap(Object.values).some((value) => value !== null);
  return (
    <SidePair
      from={newest ? { time: newest.time, note: newest.subject, ...from } : from}
      to={{ ...to, version: to.version && resultLabel(translate, preview) }}
      extras={known ? [<Figures key="a" {...progress.before} />, <Figures key="b" {...progress.after} />] : undefined}
    />
  );
}

function Figures({ phase, tasks, cost }: Progress): ReactNode {
  const t = useTranslations();
  const figures = { phase: figure(t, phase), tasks: figure(t, tasks), cost: money(t, cost) };
  return (
    <dl className="mt-auto flex flex-wrap gap-x-5 gap-y-0.5 pt-2 text-xs">
      {(['phase', 'tasks', 'cost'] as const).map((name) => (
        <div key={name} className="flex gap-1.5">
          <dt className="text-muted">{t(`common.column.${name}`)}</dt>
          <dd className="font-semibold tabular-nums">{figures[name]}</dd>
        </div>
      ))}
    </dl>
  );
}
