import { clsx } from 'clsx';
import { History, PencilLine, Star, StarOff, TriangleAlert, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { TimelineEvent, TimelineVersion } from '@/lib/skills/timeline';
import { noteLabel, triggerLabel, versionLabel, wordingOf } from '@/messages/labels';
import { openChange, openRequest } from '../change/request';
import { useExplain } from '../hooks/use-explain';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { CURRENT_ROW, type MARKERS, RailCell } from '../ui/rail';
import { Time } from '../ui/time';
import { Verdict } from '../ui/verdict';
import { ChangesLink, type Picking, VersionBox } from './picking';

/** The columns that some version has a value for. */
export interface Columns {
  score: boolean;
  dimension: boolean;
}

interface FrameProps {
  columns: Columns;
  picker?: ReactNode;
  marker: ReactNode;
  markerLook: keyof typeof MARKERS;
  highlight?: string | false;
  title: ReactNode;
  note: string | null;
  author?: string | null;
  /** Under the note. */
  remark?: ReactNode;
  score?: ReactNode;
  trigger?: string;
  dimension?: string;
  time: number;
  action?: ReactNode;
}

/** One row on the rail. What a narrow window has no column for moves under the title. */
function Frame({
  columns,
  picker,
  marker,
  markerLook,
  highlight,
  title,
  note,
  author,
  remark,
  score,
  trigger,
  dimension,
  time,
  action,
}: FrameProps): ReactNode {
  return (
    <tr className={clsx('group', highlight)}>
      <td className="pr-0">{picker}</td>
      <RailCell look={markerLook}>{marker}</RailCell>
      <td className="pl-0">
        <div className="wrap-anywhere flex flex-wrap items-center gap-x-2 gap-y-0.5">{title}</div>
        {note && (
          <p title={note} className="wrap-anywhere mt-0.5 line-clamp-2 text-muted">
            {note}
          </p>
        )}
        {remark}
        <p className="mt-1 flex flex-wrap items-center gap-x-2 text-muted text-xs empty:hidden xl:hidden">
          {score && <span className="sm:hidden">{score}</span>}
          {trigger && <span>{[trigger, dimension].filter(Boolean).join(' · ')}</span>}
          <span className="lg:hidden">{author}</span>
          <span className="lg:hidden">
            <Time value={time} />
          </span>
        </p>
      </td>
      {columns.score && <td className="max-sm:hidden">{score}</td>}
      <td className="truncate text-muted max-xl:hidden">{trigger}</td>
      {columns.dimension && <td className="text-muted max-xl:hidden">{dimension}</td>}
      <td className="text-muted max-lg:hidden">
        <Time value={time} />
        {author && <p className="truncate text-xs">{author}</p>}
      </td>
      <td className="pl-0">
        <div className="flex items-center justify-end gap-1 max-sm:flex-wrap">{action}</div>
      </td>
    </tr>
  );
}

export function VersionRow({
  skill,
  version,
  columns,
  picking,
}: {
  skill: string;
  version: TimelineVersion;
  columns: Columns;
  picking: Picking;
}): ReactNode {
  const t = useTranslations();
  const explain = useExplain();
  const { id, current, matches, problem, warning, score, verdict, good } = version;
  const trouble = problem ?? warning;
  const title = (
    <>
      <span className="font-medium font-mono text-xs">
        <ChangesLink id={id} picking={picking}>
          {id}
        </ChangesLink>
      </span>
      {version.aliases.slice(0, 2).map((alias) => (
        <span key={alias} className="font-mono text-[11px] text-muted">
          {alias}
        </span>
      ))}
      {current && <Badge tone="accent">{t('web.timeline.current')}</Badge>}
      {good && (
        <Badge tone="good" icon={Star} title={t('web.timeline.markedBy', { name: good.by })}>
          {t('web.timeline.knownGood')}
        </Badge>
      )}
      {good?.note && <span className="text-good text-xs">{good.note}</span>}
      {matches && !current && <Badge title={t('web.timeline.sameText')}>{t('web.timeline.same')}</Badge>}
    </>
  );
  const remark = trouble && (
    <p className="wrap-anywhere mt-1 flex gap-1.5 text-warn text-xs">
      <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0" />
      {problem?.code === 'snapshot-missing' ? explain(trouble).hint : explain(trouble).message}
    </p>
  );
  const scoreCell = (score !== null || verdict) && (
    <span className="flex items-center gap-2">
      <span className="font-semibold text-ink tabular-nums">{score}</span>
      <Verdict verdict={verdict} />
    </span>
  );
  const markLabel = t(good ? 'web.timeline.unmark' : 'web.timeline.mark', { version: id });
  const action = !problem && (
    <>
      <Button
        need="operator"
        size="small"
        variant="quiet"
        icon={good ? StarOff : Star}
        title={markLabel}
        aria-label={markLabel}
        onClick={() => openRequest({ kind: good ? 'version.unmark' : 'version.mark', skill, version: id })}
      />
      <Button
        need="operator"
        className={matches ? 'max-sm:hidden sm:invisible' : undefined}
        size="small"
        aria-label={t('web.timeline.rollBackTo', { row: version.row, id })}
        onClick={() => openChange('rollback', id)}
      >
        {t('web.timeline.rollBack')}
      </Button>
    </>
  );
  return (
    <Frame
      columns={columns}
      picker={!problem && <VersionBox id={id} picking={picking} />}
      marker={version.row}
      markerLook={current ? 'current' : 'plain'}
      highlight={current && CURRENT_ROW}
      title={title}
      note={noteLabel(t, version)}
      author={version.author}
      remark={remark}
      score={scoreCell}
      trigger={triggerLabel(t, version)}
      dimension={version.dimensions.join(', ')}
      time={version.time}
      action={action}
    />
  );
}

export function EventRow({ event, columns }: { event: TimelineEvent; columns: Columns }): ReactNode {
  const t = useTranslations();
  const { action, from, to, undone, operation } = event;
  const Icon = action === 'undo' ? Undo2 : History;
  const sentence = t(`common.event.${wordingOf(action, from)}`, {
    from: versionLabel(t, from),
    to: versionLabel(t, to),
  });
  const verb = t(action === 'undo' ? 'common.action.redo' : 'common.action.undo');
  return (
    <Frame
      columns={columns}
      marker={<Icon aria-hidden className="size-3.5" />}
      markerLook="event"
      highlight="bg-subtle"
      title={sentence}
      note={event.reason}
      author={event.actor}
      time={event.time}
      action={
        undone ? (
          <Badge>{t('web.timeline.undone')}</Badge>
        ) : (
          <Button
            need="operator"
            size="small"
            variant="quiet"
            icon={Undo2}
            aria-label={`${verb}: ${sentence}`}
            onClick={() => openChange('undo', operation)}
          >
            {verb}
          </Button>
        )
      }
    />
  );
}

export function UnsavedRow({
  time,
  columns,
  picking,
}: {
  time: number;
  columns: Columns;
  picking: Picking;
}): ReactNode {
  const t = useTranslations('web.timeline');
  const title = (
    <>
      <span className="font-medium">
        <ChangesLink id="current" picking={picking}>
          {t('unsaved')}
        </ChangesLink>
      </span>
      <Badge tone="accent">{t('current')}</Badge>
    </>
  );
  return (
    <Frame
      columns={columns}
      picker={<VersionBox id="current" picking={picking} />}
      marker={<PencilLine aria-hidden className="size-3" />}
      markerLook="pending"
      highlight={CURRENT_ROW}
      title={title}
      note={t('unsavedText')}
      time={time}
    />
  );
}
