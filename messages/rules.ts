import type { Params } from '@/lib/errors';
import type { Moment, RuleDetails, RuleRow } from '@/lib/rules/details';
import type { Translate } from '.';

// Wording about rules that the dashboard and the command line share.

/** A rule that waits for the user's answer has no outcome yet. */
export function outcomeOf({ outcome, uncertain }: RuleRow): RuleRow['outcome'] | 'undecided' {
  return uncertain?.wasActive === null ? 'undecided' : outcome;
}

export function ruleNames({ rows }: RuleDetails): Params {
  const count = (outcome: ReturnType<typeof outcomeOf>): number =>
    rows.filter((row) => outcomeOf(row) === outcome).length;
  return {
    group: rows[0]?.group ?? '',
    stored: String(rows[0]?.after?.version),
    restored: count('restored'),
    deactivated: count('deactivated'),
    unchanged: count('unchanged'),
    undecided: count('undecided'),
  };
}

/** A person where the journal names one, else the record's own word for how the version came about. */
export function authorLabel(t: Translate, { actor, by }: { actor: string | null; by: string | null }): string | null {
  return actor ?? (by && t('common.rule.by', { by }));
}

export function momentLabel(t: Translate, { local, zone }: Moment): string {
  return t('common.rule.readAs', { time: local, zone: zone ?? 'given' });
}

export function supersedesLabel(t: Translate, versions: number[]): string {
  return t('common.rule.supersedes', {
    versions: versions.map((version) => t('common.rule.version', { version })).join(', '),
  });
}

const ORDER: RuleRow['outcome'][] = ['restored', 'added', 'changed', 'deactivated', 'unchanged'];

/** What needs an answer, then what changes, then the rest. An answer does not move its row. */
export function inPreviewOrder(rows: RuleRow[]): RuleRow[] {
  const rank = (row: RuleRow): number => (row.uncertain ? -1 : ORDER.indexOf(row.outcome));
  return rows.toSorted((a, b) => rank(a) - rank(b));
}
