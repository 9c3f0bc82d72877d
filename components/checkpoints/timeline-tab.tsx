import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Repository } from '@/lib/checkpoints/overview';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { Card } from '../ui/page';
import { PickBar, usePicked } from '../ui/picking';
import { Search } from '../ui/search';
import { Segmented } from '../ui/segmented';
import { openPoints, type Point } from './points';
import { CheckpointList, CommitList } from './timeline-lists';
import { UncommittedCard } from './uncommitted-card';

export function TimelineTab({ repository }: { repository: Repository }): ReactNode {
  const t = useTranslations();
  const show = useUrlValue('show') === 'checkpoints' ? 'checkpoints' : 'all';
  const otherTags = useUrlValue('tags') === 'all';
  const picked = usePicked<Point>((point) => point.revision);
  const points = picked.chosen.toSorted((a, b) => a.time - b.time || b.place - a.place);
  const List = show === 'all' ? CommitList : CheckpointList;
  return (
    <>
      <UncommittedCard repository={repository} />
      <div className="flex flex-wrap items-center gap-3">
        <Search label={t(`checkpoints.search.${show}`)} clears={{ cursor: null }} />
        <label className="flex items-center gap-2 text-muted sm:ml-auto">
          <input
            type="checkbox"
            className="tick"
            checked={otherTags}
            onChange={({ target }) => setUrlState({ tags: target.checked ? 'all' : null })}
          />
          {t('checkpoints.otherTags')}
        </label>
        <Segmented
          label={t('checkpoints.show.label')}
          value={show}
          options={(['all', 'checkpoints'] as const).map((value) => ({
            value,
            label: t(`checkpoints.show.${value}`, {
              count: repository.checkpoints.length + repository.superseded.length,
            }),
          }))}
          onChange={(next) => setUrlState({ show: next === 'all' ? null : next, cursor: null })}
        />
      </div>
      <Card>
        <List repository={repository} picked={picked} />
        <PickBar labels={points.map((point) => point.label)} onClear={picked.clear}>
          <Button
            variant="primary"
            icon={GitCompareArrows}
            onClick={() => openPoints({ from: points[0]?.revision, to: points[1]?.revision ?? '' })}
          >
            {t('web.timeline.comparePicked')}
          </Button>
        </PickBar>
      </Card>
    </>
  );
}
