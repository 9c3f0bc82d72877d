import { History } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import type { Preview } from '@/lib/operations/preview';
import type { RuleDetails, RuleRow, ShownRule } from '@/lib/rules/details';
import { storeParams, subjectIdOf } from '@/lib/rules/terms';
import { momentLabel, ruleNames } from '@/messages/rules';
import { Ticked } from '../../change/checks';
import type { PartProps, Parts } from '../../change/domains';
import { SidePair } from '../../change/sides';
import { closeEditor } from '../rule-editor';
import { Facts, Priority, RULE_TEXT } from '../rule-text';
import { OutcomeTable } from './outcome-table';

// The dialog shows these parts only for a plan whose details are of this kind.
const detailsOf = (preview: Preview): RuleDetails => preview.details as RuleDetails;

/** The rule, where the change is to just one. */
function soleRow(preview: Preview): RuleRow | undefined {
  return detailsOf(preview).rows.find(({ scope, group }) => preview.subject.id === subjectIdOf(scope, group));
}

function Content({ rule, restores }: { rule: ShownRule | null; restores?: number }): ReactNode {
  const t = useTranslations('common.rule');
  return (
    rule && (
      <>
        <p className={`${RULE_TEXT} mt-1`}>{rule.text}</p>
        <Facts className="mt-auto pt-1.5">
          <Priority value={rule.priority} />
          <span>{rule.category}</span>
          {restores && <span>{t('storedAs', { version: rule.version })}</span>}
        </Facts>
      </>
    )
  );
}

function Sides({ preview }: PartProps): ReactNode {
  const t = useTranslations();
  const details = detailsOf(preview);
  const row = soleRow(preview);
  const side = (rule: ShownRule | null, restores?: number): { version: string } => ({
    version: rule ? t('common.rule.version', { version: restores ?? rule.version }) : t('web.ruleChange.inactive'),
  });
  if (row)
    return (
      <SidePair
        from={side(row.before)}
        to={side(row.after, row.restores)}
        extras={[<Content key="a" rule={row.before} />, <Content key="b" rule={row.after} restores={row.restores} />]}
      />
    );
  return (
    details.moment && (
      <div className="flex gap-2.5 rounded-lg border border-accent/35 bg-accent-soft/50 px-3 py-2.5">
        <History aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
        <p className="flex flex-1 flex-wrap justify-between gap-x-4">
          <span className="font-medium">{momentLabel(t, details.moment)}</span>
          <span className="text-muted">{t('common.rule.tally', ruleNames(details))}</span>
        </p>
      </div>
    )
  );
}

function Details({ preview, request, amend }: PartProps): ReactNode {
  if (soleRow(preview)) return null;
  const all = request.kind === 'rule.rollback-all' ? request : undefined;
  return (
    <OutcomeTable
      rows={detailsOf(preview).rows}
      answers={all?.wasActive ?? {}}
      onAnswer={all && ((group, answer) => amend({ ...all, wasActive: { ...all.wasActive, [group]: answer } }))}
    />
  );
}

function Notes({ preview }: PartProps): ReactNode {
  const t = useTranslations();
  const store = t('common.rule.store', storeParams(detailsOf(preview).store));
  const said = preview.checks.some(
    ({ code, level }) => level === 'blocking' || /^rule-store-(binds|moves)$/.test(code),
  );
  return !said && <Ticked>{t('web.ruleChange.store', { store })}</Ticked>;
}

/** The editor behind a change that is done has nothing more to do. */
function Afterwards(): ReactNode {
  useEffect(closeEditor, []);
  return null;
}

export const RULE_PARTS: Parts = { Sides, Details, Notes, Afterwards };
