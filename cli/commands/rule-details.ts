import type { RuleDetails, RuleRow, ShownRule } from '@/lib/rules/details';
import { storeParams } from '@/lib/rules/terms';
import { t } from '@/messages';
import { inPreviewOrder, momentLabel, outcomeOf, ruleNames } from '@/messages/rules';
import { tableLines } from '../table';

export function contentLine(rule: Omit<ShownRule, 'id'> | null): string {
  return rule ? t('cli.rule.content', { ...rule }) : t('common.nothing');
}

export function storeLine(store: RuleDetails['store']): string {
  return t('cli.rule.store', { store: t('common.rule.store', storeParams(store)) });
}

function rowLines({ before, after, restores, outcome, uncertain }: RuleRow): string[] {
  const mark = uncertain?.wasActive === null ? '?' : ' ';
  const open = uncertain ? [`${mark} ${contentLine(uncertain)} (${t('common.rule.undated')})`] : [];
  if (outcome === 'unchanged')
    return [...(before ? [`  ${contentLine(before)}`] : []), ...(before && mark !== '?' ? [] : open)];
  const source = restores ? ` (${t('common.rule.restores', { version: restores })})` : '';
  return [...(before ? [`- ${contentLine(before)}`] : []), ...(after ? [`+ ${contentLine(after)}${source}`] : [])];
}

/** Every rule's text in full, whatever its length. */
export async function ruleLines(details: RuleDetails): Promise<string[]> {
  const { rows, moment, store } = details;
  const table = inPreviewOrder(rows).flatMap((row) => {
    const [first = '', ...rest] = rowLines(row);
    return [[t(`common.rule.outcome.${outcomeOf(row)}`), row.group, first], ...rest.map((line) => ['', '', line])];
  });
  const header = (['outcome', 'group', 'rule'] as const).map((name) => t(`common.rule.column.${name}`));
  return [
    storeLine(store),
    ...(moment ? [momentLabel(t, moment)] : []),
    ...(rows.length > 0 ? await tableLines(header, table) : []),
    ...(moment ? [t('common.rule.tally', ruleNames(details))] : []),
  ].map((line) => `  ${line}`);
}
