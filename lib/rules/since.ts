import { randomUUID } from 'node:crypto';
import { check } from '../operations/plan';
import type { Book } from './book';
import { groupsOf } from './groups';
import { localTime } from './moment';
import { type PastRule, rulesAt, standingAt } from './past';
import { assemble, type RulePlan } from './plans/assemble';
import { changeTo, restoring } from './plans/changes';
import { subjectOf } from './plans/one-rule';
import { listScopes } from './scopes';

export interface ChangedRule extends PastRule {
  scope: string;
  changedAt: number;
}

/** The rules of every scope that differ from what they were at a moment. */
export async function rulesChangedSince(book: Book, time: number): Promise<ChangedRule[]> {
  if (time > book.ctx.now()) return [];
  const changed: ChangedRule[] = [];
  for (const scope of listScopes(book.project)) {
    const newest = new Map(groupsOf(book.graph, scope).map(({ id, versions }) => [id, versions[0]]));
    for (const rule of (await rulesAt(book, scope, new Date(time).toISOString())).rules) {
      const last = newest.get(rule.group);
      if (rule.since !== 'same') changed.push({ ...rule, scope, changedAt: last?.ended?.time ?? last?.time ?? 0 });
    }
  }
  return changed;
}

/** Takes some of a scope's rules back to a moment. */
export function planRulesBack(book: Book, scope: string, chosen: string[], time: number): RulePlan {
  const id = randomUUID();
  const changes = groupsOf(book.graph, scope).flatMap((group) => {
    const standing = standingAt(group, time);
    if (!chosen.includes(group.id) || standing?.certain === false) return [];
    return changeTo(id, scope, group, standing && restoring(standing.record));
  });
  return assemble(book, {
    id,
    action: 'rule.rollback-all',
    subject: subjectOf(scope),
    from: { version: localTime(book.ctx.now()) },
    to: { version: localTime(time), time },
    changes,
    idle: check('blocking', 'rule-all-current', { scope, time: localTime(time) }),
  });
}
