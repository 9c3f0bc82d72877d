import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Dimension } from '@/lib/scoring/dimensions';
import type { Finding } from '@/lib/scoring/finding';
import { dimensionLabel } from '@/messages/scores';
import { Delta } from '../scoring/delta';
import { FindingItem } from '../scoring/finding-item';
import { ScoreStrip } from '../scoring/score-strip';
import { Callout, NoticeCallout, NoticeList } from '../ui/callout';
import { Card } from '../ui/page';
import { Verdict } from '../ui/verdict';
import type { Proposal } from './use-proposal';

interface Props {
  proposal: Proposal;
  onOpen: (finding: Finding) => void;
  /** Beside the total. */
  children: ReactNode;
}

/** How the text in the editor scores, whether it can be accepted, and what is left to fix. */
export function AssessmentPanel({
  proposal: { assessment, attempt, settled, error, aim },
  onOpen,
  children,
}: Props): ReactNode {
  const t = useTranslations();
  const { target, scores, findings, objections } = assessment;
  const rank = ({ dimension, change }: (typeof findings)[number]): number =>
    change === 'gone' ? 2 : Number(dimension !== target);
  const ordered = findings.toSorted((a, b) => rank(a) - rank(b) || b.cost - a.cost);
  const left = findings.filter(({ change }) => change !== 'gone').length;
  const untouched = objections[0]?.code === 'proposal-unchanged' && target;
  return (
    <div aria-busy={!settled} className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <span className="font-semibold text-3xl tabular-nums tracking-tight">{scores.overall.b}</span>
        <Verdict verdict={scores.verdict.b} />
        <span className="mr-auto">
          <Delta delta={scores.overall.delta || null} />
        </span>
        {children}
      </div>
      <ScoreStrip scores={scores} />
      {scores.source === 'checks' && <p className="text-muted text-xs">{t('review.improve.ownScale')}</p>}
      {target && (
        <label className="flex items-center gap-3 whitespace-nowrap font-medium">
          {t('review.improve.target')}
          <select
            value={(!settled && attempt.target) || target}
            disabled={scores.dimensions[2]?.a === 0 && target === 'security'}
            onChange={(event) => aim(event.target.value as Dimension)}
            className="field font-normal"
          >
            {scores.dimensions.map(({ dimension, a }) => (
              <option key={dimension} value={dimension} disabled={a === null || a === 10}>
                {dimensionLabel(t, dimension)}
              </option>
            ))}
          </select>
        </label>
      )}
      <div aria-live="polite" className="flex flex-col gap-2">
        {error && <NoticeCallout tone="bad" notice={error} />}
        {untouched ? (
          <Callout tone="info" title={t('review.improve.start', { dimension: t(`common.dimension.${target}`) })} />
        ) : (
          <NoticeList tone="warn" notices={objections} />
        )}
        {objections.length === 0 && <Callout tone="good" title={t('review.improve.ready')} />}
      </div>
      <Card title={t('review.improve.left', { count: left })}>
        <ul className="divide-y">
          {ordered.map((finding) => (
            <li key={finding.key} className="px-3 py-2">
              <FindingItem
                finding={finding}
                withDimension
                onOpen={
                  finding.change !== 'gone' && Object.hasOwn(attempt.texts, finding.file)
                    ? () => onOpen(finding)
                    : undefined
                }
              />
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}
