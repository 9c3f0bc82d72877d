import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { maxOf, minOf } from '@/lib/collections';
import { sourceLabel } from '@/messages/scores';
import { SourceSwitch } from '../scoring/source-switch';
import type { Tone } from '../ui/badge';
import { verdictTone } from '../ui/verdict';
import type { ScoredVersions } from './use-scored-versions';

const THRESHOLDS = [
  { score: 70, verdict: 'PASS' },
  { score: 50, verdict: 'CAUTION' },
];
const DOTS: Record<Tone, string> = {
  good: 'fill-good',
  warn: 'fill-warn',
  bad: 'fill-bad',
  neutral: 'fill-muted',
  accent: 'fill-accent',
};
const HALF_YEAR_MS = 183 * 24 * 60 * 60 * 1000;
const MOST_LABELLED = 12;
/** Past this many labels, a narrow window shows every second one. */
const MOST_LABELLED_NARROW = 6;

/** Scores in the order that the versions were made. Coordinates are percentages, so the server can draw it at any width. */
export function ScoreChart({ scored: { versions, source, sources } }: { scored: ScoredVersions }): ReactNode {
  const t = useTranslations('web.chart');
  const words = useTranslations();
  const format = useFormatter();
  // A line joins the scores of one evaluator only: the latest's.
  const model = versions.findLast(({ score }) => score !== null)?.evaluator ?? null;
  const scored = versions.flatMap(({ score, ...version }) =>
    score === null || version.evaluator !== model ? [] : [{ ...version, score }],
  );
  if (versions.length < 2) return null;
  const scores = scored.map(({ score }) => score);
  const [low, high] = [minOf(scores, 50) - 8, maxOf(scores, 70) + 12];
  const yOf = (score: number): number => ((high - score) / (high - low)) * 100;
  const points = scored.map((version, at) => ({
    version,
    x: scored.length > 1 ? 4 + (at / (scored.length - 1)) * 92 : 50,
    y: yOf(version.score),
  }));
  const line = points.map(({ x, y }) => `${x},${y}`).join(' ');
  const stride = Math.ceil(points.length / MOST_LABELLED);
  const times = scored.flatMap(({ time }) => time || []);
  const longSpan = (times.at(-1) ?? 0) - (times[0] ?? 0) > HALF_YEAR_MS;
  const crowded = points.length / stride > MOST_LABELLED_NARROW;
  return (
    <section className="rounded-lg border px-3 py-2">
      <div className="flex min-h-8 flex-wrap items-center gap-x-3">
        <h2 className="font-semibold max-sm:mr-auto">{t('title')}</h2>
        <p className="mr-auto text-muted text-xs max-sm:order-last max-sm:basis-full">
          {words('common.scoresFrom', { source: sourceLabel(words, { source, model }) })}
        </p>
        <SourceSwitch sources={sources} source={source} />
      </div>
      <div className="mt-3 mr-15 mb-6 h-28">
        <svg
          role="img"
          aria-label={t('summary', { scores: scores.join(', ') })}
          className="size-full overflow-visible text-[11px]"
        >
          {THRESHOLDS.map(({ score, verdict }) => (
            <g key={verdict}>
              <line
                x1="0"
                x2="100%"
                y1={`${yOf(score)}%`}
                y2={`${yOf(score)}%`}
                strokeDasharray="3 4"
                className="stroke-edge"
              />
              <text x="100%" y={`${yOf(score)}%`} dx="10" dy="3" className="fill-muted text-[10px]">
                {verdict}
              </text>
            </g>
          ))}
          <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none" className="overflow-visible">
            {points.length > 1 && <polygon points={`4,100 ${line} 96,100`} className="fill-accent/6" />}
            <polyline
              points={line}
              fill="none"
              strokeWidth="1.75"
              strokeLinejoin="round"
              vectorEffect="non-scaling-stroke"
              className="stroke-accent"
            />
          </svg>
          {points.map(({ version, x, y }, at) => (
            <g key={version.id} textAnchor="middle">
              <title>{t('point', { version: version.id, score: version.score })}</title>
              {version.current && (
                <circle cx={`${x}%`} cy={`${y}%`} r="7.5" strokeWidth="1.5" className="fill-surface stroke-accent" />
              )}
              <circle
                cx={`${x}%`}
                cy={`${y}%`}
                r={stride > 4 ? 2.5 : 4.5}
                strokeWidth="1.5"
                className={clsx('stroke-surface', DOTS[verdictTone(version.verdict)])}
              />
              {(points.length - 1 - at) % stride === 0 && (
                <g className={clsx(crowded && (points.length - 1 - at) % (2 * stride) > 0 && 'max-sm:hidden')}>
                  <text
                    x={`${x}%`}
                    y={`${y}%`}
                    dy="-12"
                    strokeWidth="3"
                    paintOrder="stroke"
                    className="fill-ink stroke-surface font-semibold"
                  >
                    {version.score}
                  </text>
                  <text
                    x={`${x}%`}
                    y="100%"
                    dy="17"
                    className={clsx('fill-muted', at > 0 && at < points.length - 1 && 'max-lg:hidden')}
                  >
                    {version.time > 0 &&
                      format.dateTime(version.time, {
                        month: 'short',
                        ...(longSpan ? { year: 'numeric' } : { day: 'numeric' }),
                      })}
                  </text>
                </g>
              )}
            </g>
          ))}
        </svg>
      </div>
    </section>
  );
}
