import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { FindingChange } from '@/lib/scoring/comparison';
import type { Finding, Severity } from '@/lib/scoring/finding';
import { describeFinding, placeOf } from '@/messages/scores';
import { Badge, type Tone } from '../ui/badge';

const TONE_OF: Record<Severity, Tone> = {
  critical: 'bad',
  high: 'bad',
  error: 'bad',
  medium: 'warn',
  warning: 'warn',
  low: 'neutral',
  info: 'neutral',
};

interface Props {
  finding: Finding & Partial<Pick<FindingChange, 'change'>>;
  /** Makes its place a link to the line. */
  onOpen?: (() => void) | undefined;
  /** For where the line is right beside it. */
  placed?: boolean;
  withDimension?: boolean;
  /** Its line, for where the file is not on the page. */
  quote?: string | undefined;
}

export function FindingItem({ finding, onOpen, placed = false, withDimension = placed, quote }: Props): ReactNode {
  const t = useTranslations();
  const { message, fix } = describeFinding(t, finding);
  const { change, severity, rule, dimension } = finding;
  const place = 'wrap-anywhere font-mono text-[11px]';
  return (
    <div className="min-w-0">
      <p className="flex flex-wrap items-center gap-x-1.5 gap-y-1 text-xs">
        {change && change !== 'stayed' && (
          <Badge tone={change === 'gone' ? 'good' : 'accent'}>{t(`review.change.${change}`)}</Badge>
        )}
        <Badge tone={change === 'gone' ? 'neutral' : TONE_OF[severity]}>{t(`common.severity.${severity}`)}</Badge>
        {rule === 'model' && <Badge>{t('review.byModel')}</Badge>}
        {withDimension && <span className="text-muted">{t(`common.dimension.${dimension}`)}</span>}
        {!placed && !onOpen && <span className={`${place} text-muted`}>{placeOf(finding)}</span>}
        {onOpen && (
          <button
            type="button"
            onClick={onOpen}
            className={`${place} min-h-6 rounded-xs text-left text-accent underline underline-offset-2`}
          >
            {placeOf(finding)}
          </button>
        )}
      </p>
      <p className="wrap-anywhere mt-0.5">
        {message} {change !== 'gone' && <span className="text-muted">{fix}</span>}
      </p>
      {quote && (
        <blockquote className="wrap-anywhere mt-1.5 rounded-r border-edge border-l-2 bg-subtle px-2 py-1 font-mono text-xs">
          {quote}
        </blockquote>
      )}
    </div>
  );
}
