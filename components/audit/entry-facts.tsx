import Link from 'next/link';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { BareEntry } from '@/lib/audit/read';
import { affectedIn } from '@/lib/audit/subject';
import {
  actionLabel,
  actorLabel,
  causeLabel,
  chainLabel,
  changeLabel,
  codeLabel,
  entryTags,
  originLabel,
  subjectName,
} from '@/messages/audit';
import { useExplain } from '../hooks/use-explain';
import { Time } from '../ui/time';
import { EntryBadges, ScoreShift } from './entry-parts';
import { openEntry, useProjectNames } from './use-filter';

const MONO = 'font-mono text-xs leading-5';

export function EntryFacts({ detail }: { detail: ViewData<'auditEntry'> }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const explain = useExplain();
  const projects = useProjectNames();
  const { entry, chain, warnings, rescued, undo, earlier, links } = detail;
  const { actor, subject, score, cost, backup } = entry;
  const [change, name] = [changeLabel(t, entry), subjectName(entry, projects)];
  const shown =
    warnings?.map((each) => explain(each).message) ?? entry.warnings?.map((code) => codeLabel(t, code)) ?? [];
  const affected = affectedIn(entry);
  const doubts = entryTags(entry).filter((tag) => tag === entry.mark || tag === 'misnamed' || tag === 'unconfirmed');
  const facts = {
    subject: (
      <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
        {links.subject ? (
          <Link href={links.subject} prefetch={false} className="text-link font-medium">
            {name}
          </Link>
        ) : (
          <span className="font-medium">{name}</span>
        )}
        {subject.kind !== 'repository' && (
          <span className="text-muted">
            {[projects.get(entry.projectId), subject.path].filter(Boolean).join(' · ')}
          </span>
        )}
        <EntryBadges entry={entry} />
      </span>
    ),
    change: change && <span className={MONO}>{change}</span>,
    [entry.about ? 'note' : 'reason']: entry.reason ? (
      <span className="whitespace-pre-line">{entry.reason}</span>
    ) : (
      !entry.about && <span className="text-muted">{t('audit.entry.noReason')}</span>
    ),
    cause: causeLabel(t, entry),
    by: (
      <>
        {actorLabel(t, entry) ?? t('audit.nobodyNamed')}{' '}
        <span className="text-muted">
          {[
            actor?.email,
            actor && actor.source !== 'account' && t(`common.actorSource.${actor.source}`),
            originLabel(t, entry),
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </>
    ),
    when: <Time value={entry.time} exact />,
    score: score && <ScoreShift score={score} />,
    cost: cost !== undefined && format.number(cost, { style: 'currency', currency: 'USD' }),
    warnings: shown.length > 0 && <Lines lines={shown} />,
    affects: affected.length > 0 && <span className={MONO}>{affected.join(', ')}</span>,
    backup: backup ? (
      <span className={MONO}>{backup}</span>
    ) : (
      entry.source === 'own' &&
      entry.outcome === 'done' &&
      ['skill', 'file'].includes(subject.kind) &&
      entry.hashes?.before !== entry.hashes?.after &&
      entry.from &&
      t('audit.entry.kept', { version: entry.from })
    ),
    recovered: entry.recovered && (
      <Lines
        lines={[
          t('audit.entry.recoveredText'),
          ...rescued.map(({ path, copy }) => t('common.rescued', { path, copy: copy ?? '—' })),
        ]}
      />
    ),
    undoneBy: undo && <EntryLink entry={undo} />,
    [entry.about ? 'about' : 'undoes']: earlier && <EntryLink entry={earlier} />,
    record: (
      <>
        <p title={entry.hash} className="text-muted">
          {entry.source === 'git'
            ? t('audit.source.git')
            : t(`audit.entry.place.${entry.source}`, { seq: entry.seq, name: chainLabel(t, chain) })}
        </p>
        <Lines lines={doubts.map((tag) => t(`audit.tag.${tag}`))} />
      </>
    ),
  };
  return (
    <dl className="wrap-anywhere grid grid-cols-[6.5rem_minmax(0,1fr)] content-start gap-x-3 gap-y-2">
      {Object.entries(facts).map(
        ([key, value]) =>
          value && (
            <div key={key} className="contents">
              <dt className="text-muted">{t(`audit.entry.fact.${key as 'subject'}`)}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Lines({ lines }: { lines: string[] }): ReactNode {
  return [...new Set(lines)].map((line) => <p key={line}>{line}</p>);
}

function EntryLink({ entry }: { entry: BareEntry }): ReactNode {
  const t = useTranslations();
  return (
    <>
      <button type="button" className="text-link" onClick={() => openEntry(entry.id)}>
        {[actionLabel(t, entry.action), actorLabel(t, entry)].filter(Boolean).join(' · ')}
      </button>{' '}
      <span className="text-muted">
        <Time value={entry.time} />
      </span>
      {entry.reason && <p className="line-clamp-2 text-muted">{entry.reason}</p>}
    </>
  );
}
