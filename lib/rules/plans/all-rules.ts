import { randomUUID } from 'node:crypto';
import { BackstepError } from '../../errors';
import { check } from '../../operations/plan';
import { recordsOf } from '../../rule-stores/record';
import type { Book } from '../book';
import { type Group, groupsOf, namingGroups, shown } from '../groups';
import { localTime, readMoment } from '../moment';
import { standingAt } from '../past';
import type { RuleRequestOf } from '../requests';
import { assemble, type RulePlan } from './assemble';
import { type Change, changeTo, isChange, restoring, unchanged } from './changes';
import { subjectOf } from './one-rule';

/** A rule that may or may not have been active stays as it is, until the user says which. */
function changeAt(operation: string, scope: string, group: Group, time: number, wasActive: boolean | null): Change {
  const standing = standingAt(group, time);
  if (!standing || standing.certain) return changeTo(operation, scope, group, standing && restoring(standing.record));
  const change =
    wasActive === null
      ? unchanged(scope, group)
      : changeTo(operation, scope, group, wasActive ? restoring(standing.record) : null);
  return { ...change, row: { ...change.row, uncertain: { ...shown(standing.record), wasActive } } };
}

export async function planRollbackAll(
  book: Book,
  { kind, scope, at, wasActive = {} }: RuleRequestOf<'rule.rollback-all'>,
): Promise<RulePlan> {
  const id = randomUUID();
  const moment = await readMoment(at, book.ctx.now());
  const answers = new Map(Object.entries(wasActive));
  const groups = groupsOf(book.graph, scope);
  const changes = groups.map((group) => changeAt(id, scope, group, moment.time, answers.get(group.id) ?? null));
  const rows = changes.map((change) => change.row);
  const stray = [...answers.keys()].find((group) => !rows.some((row) => row.group === group && row.uncertain));
  if (stray !== undefined) throw new BackstepError('rule-not-uncertain', { group: stray });

  const open = rows.filter((row) => row.uncertain?.wasActive === null).map((row) => row.group);
  const unread = recordsOf(book.graph).broken.filter((record) => record.scope === scope.toLowerCase()).length;
  const emptied = rows.some((row) => row.before) && rows.every((row) => !row.after);
  // Where nothing else changes, the answer decides whether there is anything to do.
  const level = changes.some(isChange) ? 'warning' : 'blocking';
  const question = open.length > 0 ? check(level, 'rule-removal-undated', namingGroups(open)) : undefined;
  return assemble(book, {
    id,
    action: kind,
    subject: subjectOf(scope),
    from: { version: localTime(book.ctx.now()) },
    to: { version: moment.local, time: moment.time },
    moment,
    // A rule that was active neither then nor now is no part of this.
    changes: changes.filter(({ row }) => row.before ?? row.after ?? row.uncertain),
    checks: [
      ...(question?.level === 'warning' ? [question] : []),
      ...(unread > 0 ? [check('warning', 'rule-records-skipped', { count: unread })] : []),
      ...(emptied ? [check('warning', 'rule-none-then', { scope })] : []),
    ],
    idle: question ?? check('blocking', 'rule-all-current', { scope, time: moment.local }),
  });
}
