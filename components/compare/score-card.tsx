import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { DimensionChange } from '@/lib/scoring/comparison';
import { editionLabels } from '@/messages/labels';
import { dimensionLabel, sourceLabel } from '@/messages/scores';
import { type Step, useJob } from '../hooks/use-job';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { Delta } from '../scoring/delta';
import { FindingItem } from '../scoring/finding-item';
import { ModelButton } from '../scoring/model-button';
import { SourceSwitch } from '../scoring/source-switch';
import { Badge } from '../ui/badge';
import { JobStatus } from '../ui/job-status';
import { Card } from '../ui/page';
import { Verdict } from '../ui/verdict';
import type { Compared } from './compare-screen';
import { SideMark } from './side-pickers';

interface Props {
  compared: Compared;
  onFinding: (key: string) => void;
}

const SIDES = ['a', 'b'] as const;

export function ScoreCard({ compared, onFinding }: Props): ReactNode {
  const t = useTranslations();
  const job = useJob();
  const { a, b, scores, sources, model } = compared;
  const labels = editionLabels(t, a, b);
  const askModel = async (step: Step): Promise<void> => {
    for (const [at, side] of SIDES.entries())
      await step(
        t('review.asking', { model: model ?? '', version: labels[at] ?? '', step: at + 1, steps: 2 }),
        'evaluateSide',
        { a: a.ref, b: b.ref, side },
      );
    setUrlState({ by: 'model' });
  };
  const tools = (
    <div className="flex flex-wrap items-center gap-2">
      {!sources.includes('model') && (
        <ModelButton model={model} label={t('review.compare.askModel')} job={job} work={askModel} />
      )}
      <SourceSwitch sources={sources} source={scores.source} />
    </div>
  );
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <JobStatus job={job} />
      <Card title={t('review.scores')} tools={tools}>
        <table className="data-table table-fixed tabular-nums [&_td]:py-1.75 max-sm:[&_:is(td,th)]:px-2">
          <thead>
            <tr>
              <th>{t('common.column.dimension')}</th>
              {SIDES.map((side, at) => (
                <th key={side} className="w-[19%] sm:w-[23%]">
                  <span title={labels[at]} className="flex items-center gap-1.5">
                    <SideMark which={side} />
                    <span className="truncate font-mono max-sm:sr-only">{labels[at]}</span>
                  </span>
                </th>
              ))}
              <th className="w-17 sm:w-20">{t('common.column.delta')}</th>
            </tr>
          </thead>
          <tbody>
            {scores.dimensions.map((change) => (
              <DimensionRows key={change.id} change={change} compared={compared} onFinding={onFinding} />
            ))}
            <Totals compared={compared} />
          </tbody>
        </table>
        <p className="border-t px-3 py-2 text-muted text-xs">
          {scores.dimensions.some(({ significant }) => significant) && `${t('common.significance')} `}
          {t('common.scoresFrom', { source: sourceLabel(t, scores) })}{' '}
          {scores.source === 'manifest' && t('review.compare.findingsFromChecks')}
        </p>
      </Card>
    </div>
  );
}

function DimensionRows({ change, compared, onFinding }: Props & { change: DimensionChange }): ReactNode {
  const t = useTranslations();
  const { id, dimension, delta, significant } = change;
  const opened = useUrlValue('open').split('.').filter(Boolean);
  const open = opened.includes(id);
  const findings = compared.findings.filter((finding) => finding.dimension === dimension);
  const toggle = (): void =>
    setUrlState({ open: (open ? opened.filter((each) => each !== id) : [...opened, id]).join('.') });
  return (
    <>
      <tr className="relative hover:bg-subtle">
        <td>
          <button
            type="button"
            aria-expanded={open}
            onClick={toggle}
            className="flex flex-wrap items-center gap-x-1.5 rounded-xs text-left after:absolute after:inset-0"
          >
            <span className="flex items-center gap-1 whitespace-nowrap font-medium">
              <ChevronRight aria-hidden className={clsx('-ml-1 size-3.5 shrink-0 text-muted', open && 'rotate-90')} />
              {dimensionLabel(t, dimension)}
            </span>
            {(['appeared', 'gone'] as const).map((kind) => {
              const count = findings.filter((finding) => finding.change === kind).length;
              return (
                count > 0 && (
                  <Badge key={kind} tone={kind === 'gone' ? 'good' : 'accent'}>
                    {t(`review.compare.count.${kind}`, { count })}
                  </Badge>
                )
              );
            })}
          </button>
        </td>
        {change.b === null ? (
          <td colSpan={2} className="text-muted">
            {t('common.needsModel')}
          </td>
        ) : (
          SIDES.map((side) => (
            <td key={side}>
              <span className="flex items-center gap-2">
                <span className="min-w-5 font-medium">{change[side]}</span>
                <span className="h-1.5 max-w-24 flex-1 rounded-full bg-hover max-sm:hidden">
                  <span
                    className={clsx('block h-full rounded-full', side === 'a' ? 'bg-muted/60' : 'bg-accent')}
                    style={{ width: `${(change[side] ?? 0) * 10}%` }}
                  />
                </span>
              </span>
            </td>
          ))
        )}
        <td>
          <Delta delta={delta} significant={significant} />
        </td>
      </tr>
      {open && (
        <tr className="bg-subtle">
          <td colSpan={4}>
            <div className="flex flex-col gap-3 sm:pl-3.5">
              {SIDES.map((side) => {
                const reason = compared[side].reasons?.[dimension];
                return (
                  reason && (
                    <p key={side} className="wrap-anywhere flex gap-2">
                      <SideMark which={side} />
                      {reason}
                    </p>
                  )
                );
              })}
              {findings.map((finding) => (
                <FindingItem key={finding.key} finding={finding} onOpen={() => onFinding(finding.key)} />
              ))}
              {findings.length === 0 && (
                <p className="text-muted">
                  {t(dimension === 'comparative' ? 'review.aboutComparative' : 'review.compare.noFindings')}
                </p>
              )}
            </div>
          </td>
        </tr>
      )}
    </>
  );
}

function Totals({ compared: { scores, ...sides } }: Pick<Props, 'compared'>): ReactNode {
  const t = useTranslations('common');
  const row = (label: string, cell: (side: 'a' | 'b') => ReactNode, last?: ReactNode): ReactNode => (
    <tr className="bg-subtle">
      <td className="font-semibold sm:pl-6.5">{label}</td>
      <td>{cell('a')}</td>
      <td>{cell('b')}</td>
      <td>{last}</td>
    </tr>
  );
  return (
    <>
      {row(
        t('overall'),
        (side) => (
          <span className="font-semibold text-lg leading-5">{scores.overall[side]}</span>
        ),
        <Delta delta={scores.overall.delta} />,
      )}
      {row(t('column.verdict'), (side) => (
        <Verdict verdict={scores.verdict[side]} />
      ))}
      {scores.source !== 'manifest' &&
        (sides.a.stored || sides.b.stored) &&
        row(t('storedTotal'), (side) => sides[side].stored?.score ?? '—')}
    </>
  );
}
