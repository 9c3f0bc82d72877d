import { Flag, History, type LucideIcon, Package, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Checkpoint } from '@/lib/checkpoints/checkpoints';
import { type CheckpointKind, shortCommit } from '@/lib/checkpoints/names';
import type { PastRollback } from '@/lib/checkpoints/rollbacks';
import type { TimelineCommit } from '@/lib/checkpoints/timeline';
import type { Translate } from '@/messages';
import { figure, money } from '@/messages/labels';
import { openRequest } from '../change/request';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { PickBox, type Picked } from '../ui/picking';
import { CURRENT_ROW, RailCell } from '../ui/rail';
import { CommitTitle, OpenCommit, useOpening } from './open-commits';
import { openPoints, type Point, revisionOf } from './points';
import { headingOf, UndoRollback } from './rollback-parts';
import { TimelineRow } from './timeline-table';

const ICONS: Record<CheckpointKind, LucideIcon> = { phase: Flag, manual: Flag, build: Package, other: Tag };
const TITLE = 'flex flex-wrap items-center gap-x-2 gap-y-0.5';

const EVENT_RAIL = (
  <RailCell look="event">
    <History aria-hidden className="size-3.5" />
  </RailCell>
);

interface Listed {
  /** In the list, which has the newest first. */
  place: number;
  picked: Picked<Point>;
}

export function CheckpointRow({ checkpoint, place, picked }: Listed & { checkpoint: Checkpoint }): ReactNode {
  const t = useTranslations();
  const {
    name,
    revision,
    kind,
    phase,
    phaseName,
    title,
    reason,
    abandoned,
    current,
    superseded,
    previous,
    commitTime,
  } = checkpoint;
  const Icon = ICONS[kind];
  const stands = !abandoned && !superseded;
  const heading =
    phase === null
      ? kind === 'other'
        ? name
        : title
      : [t('common.phase', { phase }), phaseName ?? []].flat().join(' · ');
  const figures = {
    tasks: figure(t, checkpoint.tasks),
    cost: money(t, checkpoint.cost),
    files: checkpoint.filesChanged === null ? undefined : figure(t, checkpoint.filesChanged),
  };
  return (
    <TimelineRow
      className="bg-subtle"
      picker={<PickBox item={{ revision, label: name, time: commitTime, place }} label={name} picked={picked} />}
      rail={
        <RailCell look={stands && kind !== 'other' ? 'current' : 'plain'}>
          <Icon aria-hidden className="size-3" />
        </RailCell>
      }
      figures={kind === 'other' ? {} : figures}
      time={checkpoint.time}
      actions={
        !current && (
          <Button
            need="operator"
            size="small"
            aria-label={t(`common.confirm.checkpoint.${abandoned ? 'forward' : 'rollback'}`, { to: name })}
            onClick={() => openRequest({ kind: 'checkpoint.rollback', target: revision })}
          >
            {t(abandoned ? 'checkpoints.goForward' : 'web.timeline.rollBack')}
          </Button>
        )
      }
    >
      <div className={TITLE}>
        <button
          type="button"
          title={t('web.timeline.whatChanged')}
          className="text-link font-semibold"
          onClick={() => openPoints({ from: previous ?? undefined, to: revision })}
        >
          {heading}
        </button>
        {kind !== 'other' && <span className="font-mono text-[11px] text-muted max-sm:hidden">{name}</span>}
        {current && <Badge tone="accent">{t('web.timeline.current')}</Badge>}
        {abandoned && (
          <Badge tone="warn" title={t('checkpoints.abandonedText')}>
            {t('checkpoints.abandoned')}
          </Badge>
        )}
        {superseded && <Badge title={t(`checkpoints.${superseded}Text`)}>{t(`checkpoints.${superseded}`)}</Badge>}
      </div>
      <Reason text={reason} />
    </TimelineRow>
  );
}

export function CommitRow({
  commit,
  tagged,
  place,
  picked,
}: Listed & { commit: TimelineCommit; tagged: boolean }): ReactNode {
  const t = useTranslations();
  const { id, subject, author, time, current, made, revertible } = commit;
  const [revision, label] = [revisionOf(id), shortCommit(id)];
  const opening = useOpening(commit);
  return (
    <TimelineRow
      className={current && CURRENT_ROW}
      picker={<PickBox item={{ revision, label, time, place }} label={label} picked={picked} />}
      rail={made ? EVENT_RAIL : <RailCell look={current ? 'current' : 'plain'} />}
      figures={made ? figuresOf(t, made) : {}}
      time={time}
      below={opening.open && <OpenCommit commit={commit} />}
      actions={
        <>
          {made && <UndoRollback rollback={made} />}
          {revertible && (
            <Button
              need="operator"
              size="small"
              variant="quiet"
              title={t('checkpoints.revertText')}
              aria-label={t('common.confirm.checkpoint.revert', { to: label })}
              onClick={() => openRequest({ kind: 'checkpoint.revert', target: revision })}
            >
              {t('common.action.checkpoint.revert')}
            </Button>
          )}
          <Button
            need="operator"
            size="small"
            variant="quiet"
            className={current ? 'max-sm:hidden sm:invisible' : undefined}
            title={t('checkpoints.rollBackText')}
            aria-label={t('common.confirm.checkpoint.rollback', { to: label })}
            onClick={() => openRequest({ kind: 'checkpoint.rollback', target: revision })}
          >
            {t('web.timeline.rollBack')}
          </Button>
        </>
      }
    >
      <div className={TITLE}>
        <CommitTitle {...opening}>{made ? headingOf(t, made) : subject || label}</CommitTitle>
        <span className="font-mono text-[11px] text-muted">{label}</span>
        {made?.hard && <Badge tone="bad">{t('web.repository.mode.hard')}</Badge>}
        <span className="text-muted text-xs">{author}</span>
        {current && !tagged && <Badge tone="accent">{t('web.timeline.current')}</Badge>}
      </div>
      <Reason text={made?.reason} />
    </TimelineRow>
  );
}

/** A rollback that has no commit on the branch. */
export function RollbackRow({ rollback }: { rollback: PastRollback }): ReactNode {
  const t = useTranslations();
  const { hard, reason, actor, time } = rollback;
  return (
    <TimelineRow
      rail={EVENT_RAIL}
      figures={figuresOf(t, rollback)}
      time={time}
      actions={<UndoRollback rollback={rollback} />}
    >
      <div className={TITLE}>
        <span className="font-medium">{headingOf(t, rollback)}</span>
        {hard && <Badge tone="bad">{t('web.repository.mode.hard')}</Badge>}
        <span className="text-muted text-xs">{actor}</span>
      </div>
      <Reason text={reason} />
    </TimelineRow>
  );
}

function figuresOf(t: Translate, { cost }: PastRollback): { cost?: string } {
  return cost ? { cost: money(t, -cost) } : {};
}

function Reason({ text }: { text: string | null | undefined }): ReactNode {
  return (
    text && (
      <p title={text} className="line-clamp-2 text-muted">
        {text}
      </p>
    )
  );
}
