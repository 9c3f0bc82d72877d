import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Entry } from '@/lib/audit/read';
import { affectedIn } from '@/lib/audit/subject';
import {
  actionLabel,
  actorLabel,
  causeLabel,
  changeLabel,
  originLabel,
  subjectName,
  targetLabel,
} from '@/messages/audit';
import { Badge } from '../ui/badge';
import { Time } from '../ui/time';
import { EntryBadges, ScoreShift, UndoButton } from './entry-parts';
import { openEntry, useProjectNames } from './use-filter';

interface Props {
  entries: Entry[];
  /** For paper: dates in full, reasons whole, and nothing to press. */
  report?: boolean;
}

export function AuditTable({ entries, report = false }: Props): ReactNode {
  const t = useTranslations('common.column');
  const projects = useProjectNames();
  return (
    <table className="data-table table-fixed">
      <thead className="bg-subtle">
        <tr>
          <th>{t('change')}</th>
          <th className="w-36 max-sm:hidden">{t('score')}</th>
          <th className="w-44 max-lg:hidden">{t('actor')}</th>
          <th className="w-40 max-lg:hidden">{t('date')}</th>
          {!report && (
            <th className="w-11 sm:w-21 sm:wordy:w-26">
              <span className="sr-only">{t('action')}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <EntryRow key={entry.id} entry={entry} projects={projects} report={report} />
        ))}
      </tbody>
    </table>
  );
}

const MOST_AFFECTED_NAMED = 20;

function EntryRow({
  entry,
  projects,
  report,
}: {
  entry: Entry;
  projects: Map<string, string>;
  report: boolean;
}): ReactNode {
  const t = useTranslations();
  const { source, score, notes } = entry;
  const [actor, target] = [actorLabel(t, entry), targetLabel(t, entry)];
  const [change, cause, origin] = [changeLabel(t, entry), causeLabel(t, entry), originLabel(t, entry)];
  const project = projects.get(entry.projectId);
  const affected = affectedIn(entry).slice(0, MOST_AFFECTED_NAMED).join(', ');
  const when = <Time value={entry.time} exact={report} />;
  return (
    <tr className="relative break-inside-avoid align-top hover:bg-subtle">
      <td className="wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <button
            type="button"
            title={entry.subject.path}
            onClick={() => openEntry(entry.id)}
            className="text-left outline-none after:absolute after:inset-0 after:outline-accent after:-outline-offset-2 focus-visible:after:outline-2"
          >
            {actionLabel(t, entry.action)} <span className="font-semibold">{subjectName(entry, projects)}</span>
          </button>
          {target && <span className="text-muted">{target}</span>}
          {change && <span className="font-mono text-muted text-xs">{change}</span>}
          {source !== 'own' && source !== 'teammate' && <Badge tone="accent">{origin}</Badge>}
          <EntryBadges entry={entry} />
          {notes > 0 && <Badge icon={MessageSquare}>{t('audit.notes', { count: notes })}</Badge>}
        </p>
        {entry.reason && (
          <p className={`mt-0.5 whitespace-pre-line text-muted ${report ? '' : 'line-clamp-2'}`}>{entry.reason}</p>
        )}
        {affected && <p className="mt-0.5 line-clamp-1 font-mono text-muted text-xs">{affected}</p>}
        {cause && <p className="mt-0.5 line-clamp-2 text-muted italic">{cause}</p>}
        <p className="mt-1 text-muted text-xs lg:hidden">
          {[actor, entry.channel && origin, project].filter(Boolean).join(' · ')} · {when}
          {score && (
            <span className="sm:hidden">
              {' · '}
              <ScoreShift score={score} />
            </span>
          )}
        </p>
      </td>
      <td className="max-sm:hidden">{score && <ScoreShift score={score} />}</td>
      <td className="max-lg:hidden">
        <p className={actor ? 'wrap-anywhere line-clamp-3' : 'text-muted'}>{actor ?? t('audit.nobodyNamed')}</p>
        {entry.channel && <p className="line-clamp-3 text-muted text-xs">{origin}</p>}
      </td>
      <td className="max-lg:hidden">
        <p className="relative w-fit">{when}</p>
        <p className="truncate text-muted text-xs">{project}</p>
      </td>
      {!report && (
        <td className="py-1.5 pl-0 text-right *:relative max-sm:pr-2 max-sm:[&_span]:hidden">
          <UndoButton entry={entry} size="small" variant="quiet" />
        </td>
      )}
    </tr>
  );
}
