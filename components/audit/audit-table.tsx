import { Undo2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Outcome } from '@/lib/audit/entry';
import type { Entry } from '@/lib/audit/list';
import { versionLabel } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { useExplain } from '../hooks/use-explain';
import { useProjectId } from '../hooks/use-view';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Time } from '../ui/time';

const TONES: Record<Outcome, Tone> = { done: 'good', refused: 'warn', failed: 'bad', reversed: 'neutral' };

export function AuditTable({ entries }: { entries: Entry[] }): ReactNode {
  const t = useTranslations('common.column');
  return (
    <table className="data-table table-fixed">
      <thead className="bg-subtle">
        <tr>
          <th className="w-14 max-sm:hidden">{t('row')}</th>
          <th>{t('change')}</th>
          <th className="w-40 max-lg:hidden">{t('actor')}</th>
          <th className="w-32 max-lg:hidden">{t('date')}</th>
          <th className="w-26 max-sm:hidden">{t('outcome')}</th>
          <th className="w-22">
            <span className="sr-only">{t('action')}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <EntryRow key={entry.seq} entry={entry} />
        ))}
      </tbody>
    </table>
  );
}

function EntryRow({ entry }: { entry: Entry }): ReactNode {
  const t = useTranslations();
  const explain = useExplain();
  const project = useProjectId();
  const { action, subject, actor, outcome, cause, recovered } = entry;
  const verb = t(action === 'undo' ? 'common.action.redo' : 'common.action.undo');
  const channel = t(`common.channel.${entry.channel}`);
  const badge = <Badge tone={TONES[outcome]}>{t(`common.outcome.${outcome}`)}</Badge>;
  return (
    <tr className="align-top">
      <td title={entry.hash} className="text-muted tabular-nums max-sm:hidden">
        {entry.seq}
      </td>
      <td className="wrap-anywhere">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium">{t(`common.action.${action}`)}</span>
          <Link
            href={routes.skill(project, subject.id)}
            prefetch={false}
            title={subject.path}
            className="rounded-xs font-medium text-accent hover:underline"
          >
            {subject.name}
          </Link>
          <span className="font-mono text-muted text-xs">
            {action !== 'skill.snapshot' && `${versionLabel(t, entry.from)} → `}
            {entry.to === null && action === 'skill.snapshot' ? null : versionLabel(t, entry.to)}
          </span>
        </p>
        {entry.reason && <p className="mt-0.5 whitespace-pre-line">{entry.reason}</p>}
        {cause && <p className="mt-0.5 text-muted">{explain(cause).message}</p>}
        {recovered && <p className="mt-0.5 text-muted">{t('web.audit.recovered')}</p>}
        <p className="mt-1 flex flex-wrap items-center gap-x-1.5 text-muted text-xs lg:hidden">
          <span className="flex sm:hidden">{badge}</span>
          {actor.name} · {channel} · <Time value={entry.time} />
        </p>
      </td>
      <td className="max-lg:hidden">
        <p title={actor.email ?? undefined} className="truncate">
          {actor.name}
        </p>
        <p className="text-muted text-xs">{channel}</p>
      </td>
      <td className="text-muted max-lg:hidden">
        <Time value={entry.time} />
      </td>
      <td className="max-sm:hidden">{badge}</td>
      <td className="py-1.5 pl-0 text-right">
        {entry.undoable && (
          <Button
            size="small"
            variant="quiet"
            icon={Undo2}
            aria-label={t('web.audit.undoEntry', { verb, seq: entry.seq })}
            onClick={() => openChange('undo', entry.operation)}
          >
            {verb}
          </Button>
        )}
      </td>
    </tr>
  );
}
