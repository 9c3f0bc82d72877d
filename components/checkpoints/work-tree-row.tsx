import { MessageSquareDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { WORK_TREE } from '@/lib/checkpoints/names';
import type { SavedWorkTree } from '@/lib/checkpoints/saved-work-trees';
import { openRequest } from '../change/request';
import { Button } from '../ui/button';
import { PickBox, type Picked } from '../ui/picking';
import { RailCell } from '../ui/rail';
import { openPoints, type Point, revisionOf } from './points';
import { TimelineRow } from './timeline-table';

export function WorkTreeRow({ saved, picked }: { saved: SavedWorkTree; picked: Picked<Point> }): ReactNode {
  const t = useTranslations();
  const { id, name, commit, time, changed } = saved;
  const revision = revisionOf(commit);
  return (
    <TimelineRow
      picker={<PickBox item={{ revision, label: name, time, place: -id }} label={name} picked={picked} />}
      rail={
        <RailCell look="pending">
          <MessageSquareDashed aria-hidden className="size-3" />
        </RailCell>
      }
      time={time}
      actions={
        <Button
          need="operator"
          size="small"
          aria-label={t('common.confirm.work.restore', { to: name })}
          onClick={() => openRequest({ kind: 'work.restore', workTree: id })}
        >
          {t('common.action.checkpoint.restore')}
        </Button>
      }
    >
      <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
        <button
          type="button"
          title={t('checkpoints.workTree.since')}
          className="text-link decoration-transparent"
          onClick={() => openPoints({ from: revision, to: WORK_TREE })}
        >
          {t('checkpoints.workTree.title')}
        </button>
        <span className="font-mono text-[11px] text-muted">{name}</span>
        <span className="text-muted text-xs">{t('checkpoints.workTree.changed', { count: changed })}</span>
      </div>
    </TimelineRow>
  );
}
