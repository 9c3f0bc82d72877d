import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { DIMENSIONS, type Scores } from '@/lib/scoring/dimensions';

const RADIUS = 72;

function pointOf(axis: number, score: number): [number, number] {
  const angle = (axis / DIMENSIONS.length) * 2 * Math.PI;
  // Rounded, so that the server's sines and the browser's agree.
  return [Math.sin(angle), -Math.cos(angle)].map((part) => Math.round(part * RADIUS * score) / 10) as [number, number];
}

function pointsOf(scores: Scores): [number, number][] {
  return scores.flatMap((score, axis) => (score === null ? [] : [pointOf(axis, score)]));
}

interface Props {
  scores: Scores;
  /** Drawn dashed, behind. */
  earlier?: Scores;
}

/** The six dimensions at a glance. One that was not measured has no point. */
export function Radar({ scores, earlier }: Props): ReactNode {
  const t = useTranslations();
  const path = (each: Scores): string => pointsOf(each).join(' ');
  return (
    <svg
      role="img"
      aria-label={t('review.radar')}
      viewBox="-150 -96 300 192"
      className="mx-auto w-full max-w-80 text-[10.5px]"
    >
      {[10, 7.5, 5, 2.5].map((ring) => (
        <polygon
          key={ring}
          points={path(DIMENSIONS.map(() => ring))}
          className={ring === 10 ? 'fill-subtle stroke-edge' : 'fill-none stroke-line'}
        />
      ))}
      {DIMENSIONS.map((dimension, axis) => {
        const [[x, y], [labelX, labelY]] = [pointOf(axis, 10), pointOf(axis, 11.3)];
        const unmeasured = scores[axis] === null;
        return (
          <g key={dimension}>
            <line x2={x} y2={y} className="stroke-line" />
            <text
              x={labelX}
              y={labelY}
              dy={x ? 3 : y < 0 ? 0 : 7}
              textAnchor={x ? (x > 0 ? 'start' : 'end') : 'middle'}
              className={unmeasured ? 'fill-muted italic' : 'fill-ink'}
            >
              {t(`common.dimension.${dimension}`)}
            </text>
          </g>
        );
      })}
      {earlier && (
        <polygon
          points={path(earlier)}
          strokeWidth="1.5"
          strokeDasharray="4 3"
          strokeLinejoin="round"
          className="fill-muted/8 stroke-muted"
        />
      )}
      <polygon
        points={path(scores)}
        strokeWidth="1.75"
        strokeLinejoin="round"
        className="fill-accent/15 stroke-accent"
      />
      {pointsOf(scores).map(([x, y], at) => (
        <circle key={DIMENSIONS[at]} cx={x} cy={y} r="2.5" className="fill-accent" />
      ))}
    </svg>
  );
}
