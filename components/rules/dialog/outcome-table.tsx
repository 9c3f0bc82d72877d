import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RuleRow } from '@/lib/rules/details';
import { inPreviewOrder, outcomeOf } from '@/messages/rules';
import { Badge, type Tone } from '../../ui/badge';
import { useGrowing } from '../../ui/growing';
import { Segmented } from '../../ui/segmented';
import { PairRow, PairTable } from '../pair-table';
import { RuleText } from '../rule-text';

const TONES: Record<ReturnType<typeof outcomeOf>, Tone> = {
  restored: 'accent',
  added: 'good',
  changed: 'accent',
  deactivated: 'bad',
  unchanged: 'neutral',
  undecided: 'warn',
};

interface Props {
  rows: RuleRow[];
  /** By group: whether a rule that was removed at an unknown time was still active. */
  answers: Record<string, boolean>;
  onAnswer: ((group: string, wasActive: boolean) => void) | undefined;
}

/** What a change to many rules does to each. */
export function OutcomeTable({ rows, answers, onAnswer }: Props): ReactNode {
  const t = useTranslations();
  const { shown, more } = useGrowing(inPreviewOrder(rows).map((row) => ({ ...row, outcome: outcomeOf(row) })));
  const sides: [string, string] = [t('web.change.now'), t('web.change.after')];
  const manyScopes = rows.some((row) => row.scope !== rows[0]?.scope);
  if (rows.length === 0) return null;
  return (
    <div className="overflow-clip rounded-lg border">
      <PairTable label={t('web.ruleChange.table')} sides={sides}>
        {shown.map(({ scope, group, outcome, before, after, restores, uncertain }) => (
          <PairRow
            key={`${scope} ${group}`}
            group={manyScopes ? `${scope} ${group}` : group}
            sides={sides}
            badge={<Badge tone={TONES[outcome]}>{t(`common.rule.outcome.${outcome}`)}</Badge>}
            left={before && <RuleText rule={before} faded={outcome === 'unchanged'} />}
            right={
              uncertain && onAnswer ? (
                <Question
                  group={group}
                  rule={uncertain}
                  answer={answers[group]}
                  onAnswer={(answer) => onAnswer(group, answer)}
                />
              ) : (
                after && (
                  <RuleText rule={after} faded={outcome === 'unchanged'}>
                    {restores && <span>{t('common.rule.restores', { version: restores })}</span>}
                  </RuleText>
                )
              )
            }
          />
        ))}
      </PairTable>
      {more}
    </div>
  );
}

interface QuestionProps {
  group: string;
  rule: NonNullable<RuleRow['uncertain']>;
  answer: boolean | undefined;
  onAnswer: (wasActive: boolean) => void;
}

function Question({ group, rule, answer, onAnswer }: QuestionProps): ReactNode {
  const t = useTranslations('web.ruleChange');
  return (
    <>
      <div className="mb-2 flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="font-medium text-warn text-xs">{t('question')}</span>
        <Segmented
          label={t('questionFor', { group })}
          value={answer === undefined ? undefined : answer ? 'yes' : 'no'}
          options={(['yes', 'no'] as const).map((value) => ({ value, label: t(value) }))}
          onChange={(value) => onAnswer(value === 'yes')}
        />
      </div>
      {answer === false ? (
        <span className="text-muted">{t('inactive')}</span>
      ) : (
        <RuleText rule={rule} faded={!answer} />
      )}
    </>
  );
}
