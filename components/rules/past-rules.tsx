import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { PastRule } from '@/lib/rules/past';
import { openRequest } from '../change/request';
import { useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { useGrowing } from '../ui/growing';
import { Loading } from '../ui/loading';
import { NoMatches } from '../ui/no-matches';
import { Card } from '../ui/page';
import { matchesQuery } from '../ui/search';
import { PairRow, PairTable } from './pair-table';
import { RuleText } from './rule-text';
import { TimeSlider } from './time-slider';
import type { Place } from './use-place';

const TONES: Record<PastRule['since'], Tone> = {
  same: 'neutral',
  changed: 'accent',
  added: 'good',
  removed: 'bad',
  unknown: 'warn',
};

/** A scope's rules as they were at a moment, beside today's. It starts just before the latest change. */
export function PastRules({ place }: { place: Place }): ReactNode {
  const t = useTranslations('rules');
  const stops = useView('ruleMoments', place);
  const moments = stops.value;
  const start = moments?.at(-2) ?? moments?.at(-1);
  const at = useUrlValue('at') || (start === undefined ? 'now' : new Date(start).toISOString());
  const { value, error, outdated } = useView('rulesAt', { ...place, at }, { enabled: moments !== undefined });
  if (stops.error) return <Failure notice={stops.error} onRetry={stops.retry} />;
  if (!moments) return <Loading label={t('reading')} />;

  const differing = value?.rules.filter((rule) => rule.since !== 'same').length ?? 0;
  return (
    <Card>
      <TimeSlider moments={moments} moment={value?.moment} settled={!outdated}>
        <output className="mr-auto text-muted">{value && t('past.differ', { count: differing })}</output>
        <Button
          need="operator"
          variant="primary"
          icon={History}
          disabled={differing === 0}
          onClick={() =>
            value && openRequest({ kind: 'rule.rollback-all', ...place, at: new Date(value.moment.time).toISOString() })
          }
        >
          {t('past.rollBack')}
        </Button>
      </TimeSlider>
      {error && (
        <div className="p-3">
          <NoticeCallout tone="bad" notice={error} />
        </div>
      )}
      {value && <ThenAndNow rules={value.rules} />}
    </Card>
  );
}

function ThenAndNow({ rules }: { rules: PastRule[] }): ReactNode {
  const t = useTranslations('rules.past');
  const query = useUrlValue('q');
  const found = rules.filter(({ group, past, today }) =>
    matchesQuery(query, [group, ...[past, today].flatMap((rule) => (rule ? [rule.text, rule.category] : []))]),
  );
  const { shown, more } = useGrowing(found);
  if (rules.length === 0) return <EmptyState icon={History} title={t('none')} />;
  if (found.length === 0) return <NoMatches query={query} />;
  return (
    <>
      <PairTable label={t('table')} sides={[t('then'), t('today')]}>
        {shown.map(({ group, past, today, since }) => (
          <PairRow
            key={group}
            group={group}
            sides={[t('then'), t('today')]}
            badge={<Badge tone={TONES[since]}>{t(`since.${since}`)}</Badge>}
            left={
              past && (
                <>
                  <RuleText rule={past} faded={since === 'same'} />
                  {since === 'unknown' && <p className="mt-1 text-warn text-xs">{t('unknownText')}</p>}
                </>
              )
            }
            right={today && <RuleText rule={today} faded={since === 'same'} />}
          />
        ))}
      </PairTable>
      {more}
    </>
  );
}
