import { MoveRight, TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { maxOf, minOf } from '@/lib/collections';
import type { Trace } from '@/lib/skills/review/compare';
import { listOf } from '@/messages/labels';
import { directionSentence, nextSentence } from '@/messages/scores';
import { Radar } from '../scoring/radar';
import { Card } from '../ui/page';
import type { Compared } from './compare-screen';

const DIRECTIONS = {
  improving: { Icon: TrendingUp, look: 'text-good' },
  flat: { Icon: MoveRight, look: 'text-muted' },
  declining: { Icon: TrendingDown, look: 'text-bad' },
};

export function TrajectoryCard({ compared: { scores, trajectory } }: { compared: Compared }): ReactNode {
  return (
    <Card>
      <div className="px-3 py-2">
        <Radar scores={scores.dimensions.map(({ b }) => b)} earlier={scores.dimensions.map(({ a }) => a)} />
      </div>
      {trajectory && <Assessment trajectory={trajectory} />}
    </Card>
  );
}

function Assessment({ trajectory }: { trajectory: Trace }): ReactNode {
  const t = useTranslations();
  const { Icon, look } = DIRECTIONS[trajectory.direction];
  const groups = (['improved', 'regressed', 'stagnated'] as const).filter((group) => trajectory[group].length > 0);
  return (
    <section aria-label={t('review.compare.trajectory')} className="wrap-anywhere border-t p-3">
      <div className={`flex items-center justify-between gap-3 ${look}`}>
        <h2 className="flex items-center gap-1.5 font-semibold">
          <Icon aria-hidden className="size-4" />
          {t(`common.trajectory.direction.${trajectory.direction}`)}
        </h2>
        <Sparkline points={trajectory.points} />
      </div>
      <p className="mt-1 text-muted">{directionSentence(t, trajectory)}</p>
      <dl className="mt-2.5 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1">
        {groups.map((group) => (
          <div key={group} className="contents">
            <dt className="text-muted">{t(`common.trajectory.${group}`)}</dt>
            <dd>
              {listOf(
                t,
                trajectory[group].map((dimension) => t(`common.dimension.${dimension}`)),
              )}
            </dd>
          </div>
        ))}
        <dt className="font-medium">{t('common.trajectory.next')}</dt>
        <dd>{nextSentence(t, trajectory)}</dd>
      </dl>
    </section>
  );
}

function Sparkline({ points }: Pick<Trace, 'points'>): ReactNode {
  const scores = points.map(({ overall }) => overall);
  const [low, high] = [minOf(scores) - 2, maxOf(scores) + 2];
  const line = scores.map((score, at) => `${(at / (scores.length - 1)) * 96},${((high - score) / (high - low)) * 20}`);
  return (
    <svg role="img" width="96" height="20" className="overflow-visible">
      <title>{points.map(({ version, overall }) => `${version}: ${overall}`).join(', ')}</title>
      <polyline
        points={line.join(' ')}
        fill="none"
        stroke="currentColor"
        strokeWidth="1.5"
        strokeLinejoin="round"
        strokeLinecap="round"
      />
    </svg>
  );
}
