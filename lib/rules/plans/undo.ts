import { randomUUID } from 'node:crypto';
import { only, unique } from '../../collections';
import { check } from '../../operations/plan';
import { undoActionFor } from '../../operations/undo';
import type { Book } from '../book';
import { groupsOf, requireGroup, sameContent } from '../groups';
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
  const single = done.subject.id.endsWith(`:${only(rows)?.group}`);
  return assemble(book, {
    id,
    action: undoActionFor(done),
    subject: done.subject,
    from: single ? sideOf(changes[0]?.row.before) : { version: 'now' },
    to: single ? sideOf(rows[0]?.before) : { version: `before ${done.id.slice(0, 8)}` },
    undoes: done.id,
    reverses: done,
    changes,
    checks: since.length > 0 ? [check('warning', 'rule-changed-since', { count: since.length, groups: since.slice(0, 20).join(', ') })] : [],
    idle: check('blocking', 'rule-undo-idle'),
  });
}
