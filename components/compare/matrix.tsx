import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { DIMENSIONS, idOf } from '@/lib/scoring/dimensions';
import { type Rating, sameEvaluator } from '@/lib/scoring/evaluation';
import type { VersionChoice } from '@/lib/skills/timeline';
import { noteLabel, versionLabel } from '@/messages/labels';
import { dimensionLabel, sourceLabel } from '@/messages/scores';
import { useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge, TONES } from '../ui/badge';
import { Failure } from '../ui/failure';
import { useGrowing } from '../ui/growing';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Verdict } from '../ui/verdict';
import type { Compared } from './compare-screen';
import { SideMark, setSides } from './side-pickers';

const SIDES = ['a', 'b'] as const;

/** Every version by every dimension, from the evaluator that the comparison shows. */
export function Matrix({ skill, compared }: { skill: string; compared: Compared }): ReactNode {
  const t = useTranslations();
  const { value, error, retry } = useView('versionScores', { skill }, { refresh: 'survey' });
  const query = useUrlValue('q');
  const choices = (compared.choices[skill] ?? []).filter(({ id, note }) => matchesQuery(query, [id, note]));
  const { shown, more } = useGrowing(choices);
  const ratingOf = (id: string): Rating | null => {
    const rating = value?.results[id]?.[compared.scores.source];
    return rating && sameEvaluator(rating, compared.scores) ? rating : null;
  };
  return (
    <Card
      title={t('review.compare.matrixTitle', { source: sourceLabel(t, compared.scores) })}
      tools={<Search label={t('web.timeline.search')} />}
    >
      {error && <Failure notice={error} onRetry={retry} />}
      {choices.length === 0 && <NoMatches query={query} />}
      {choices.length > 0 && !error && (
        <div className="relative overflow-x-auto">
          <table
            aria-busy={!value || value.pending > 0}
            className="data-table min-w-80 table-fixed tabular-nums sm:min-w-220"
          >
            <thead>
              <tr>
                {SIDES.map((side) => (
                  <th key={side} className="w-6 pr-0 max-sm:pl-1 sm:w-9">
                    <SideMark which={side} />
                  </th>
                ))}
                <th className="max-sm:px-1.5">{t('common.column.version')}</th>
                {DIMENSIONS.map((dimension) => (
                  <th key={dimension} title={dimensionLabel(t, dimension)} className="w-5.5 px-0 text-center sm:w-21">
                    <span aria-hidden className="sm:hidden">
                      {idOf(dimension)}
                    </span>
                    <span className="max-sm:sr-only">{t(`common.dimension.${dimension}`)}</span>
                  </th>
                ))}
                <th className="w-17.5 max-sm:px-1 sm:w-42">{t('common.overall')}</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((choice) => (
                <MatrixRow
                  key={choice.id}
                  skill={skill}
                  choice={choice}
                  rating={ratingOf(choice.id)}
                  compared={compared}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {more}
    </Card>
  );
}

interface RowProps {
  skill: string;
  choice: VersionChoice;
  rating: Rating | null;
  compared: Compared;
}

function MatrixRow({ skill, choice, rating, compared }: RowProps): ReactNode {
  const t = useTranslations();
  const label = versionLabel(t, choice.id);
  return (
    <tr className="hover:bg-subtle">
      {SIDES.map((side) => (
        <td key={side} className="pr-0 max-sm:pl-1">
          <input
            type="radio"
            name={side}
            aria-label={t('review.compare.useAs', { version: label, side: t(`review.compare.side.${side}`) })}
            checked={compared[side].skill === skill && compared[side].label === choice.id}
            onChange={() => setSides(compared, { [side]: `${skill}@${choice.id}` })}
            className="ml-0.5 block size-4 accent-action"
          />
        </td>
      ))}
      <td className="max-sm:px-1.5">
        <p className="flex items-center gap-x-2 font-medium font-mono text-[11px] max-sm:flex-wrap sm:text-xs">
          <span className="truncate">{label}</span>
          {choice.current && <Badge tone="accent">{t('web.timeline.current')}</Badge>}
        </p>
        <p className="truncate text-muted text-xs max-sm:hidden">{noteLabel(t, choice)}</p>
      </td>
      {DIMENSIONS.map((dimension, at) => {
        const score = rating?.scores[at] ?? null;
        const tone = score === null ? 'text-muted' : TONES[score >= 7 ? 'good' : score >= 5 ? 'warn' : 'bad'];
        return (
          <td key={dimension} className="px-px py-1 sm:px-0.5">
            <span className={clsx('block rounded text-center font-semibold leading-9', tone)}>{score ?? '—'}</span>
          </td>
        );
      })}
      <td className="max-sm:px-1">
        <span className="flex items-center gap-x-2 max-sm:flex-wrap">
          <span className="min-w-6 font-semibold">{rating?.overall}</span>
          <Verdict verdict={rating?.verdict} />
        </span>
      </td>
    </tr>
  );
}
