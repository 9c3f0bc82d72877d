import { randomUUID } from 'node:crypto';
import { hasLaterRuleChange } from '@/db/queries/rules';
import { unique } from '../../collections';
import { check } from '../../operations/plan';
import { undoActionFor } from '../../operations/undo';
import type { Book } from '../book';
import { groupsOf, namingGroups, requireGroup } from '../groups';
import { localTime } from '../moment';
import { sameContent, subjectIdOf } from '../terms';
import { assemble, type RulePlan } from './assemble';
import { changeTo } from './changes';
import { sideOf } from './one-rule';

/** Gives each rule that `done` changed the content that it had before, as a new version. Other rules stay. */
export function planUndo(book: Book, done: RulePlan): RulePlan {
  const id = randomUUID();
  const rows = done.details.rows.filter((row) => row.outcome !== 'unchanged');
  const groups = new Map(unique(rows.map((row) => row.scope)).map((scope) => [scope, groupsOf(book.graph, scope)]));
  const changes = rows.map(({ scope, group: name, before }) => {
    const group = requireGroup(groups.get(scope) ?? [], scope, name);
    const base = group.versions.find(({ memory }) => memory.id === before?.id);
    return changeTo(id, scope, group, before && { content: before, base, restores: before.version });
  });
  const since = rows.filter((row, at) => !sameContent(row.after, changes[at]?.row.before)).map((row) => row.group);
  const single = rows.some(({ scope, group }) => done.subject.id === subjectIdOf(scope, group));
  return assemble(book, {
    id,
    action: undoActionFor(done),
    subject: done.subject,
    from: single ? sideOf(changes[0]?.row.before) : { version: localTime(book.ctx.now()) },
    to: done.from,
    undoes: done.id,
    reverses: done,
    // Going back to the former store would hide what has been done in this one since.
    binds: hasLaterRuleChange(book.ctx.db, book.project.id, done.id) ? book.store : done.details.bound.before,
    changes,
    checks: since.length > 0 ? [check('warning', 'rule-changed-since', namingGroups(since))] : [],
    idle: check('blocking', 'rule-undo-idle'),
  });
}
