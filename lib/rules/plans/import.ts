import { randomUUID } from 'node:crypto';
import type { Context } from '../../context';
import { loadBytes, saveBytes } from '../../history/contents';
import { check } from '../../operations/plan';
import { readExport } from '../../rule-stores/exchange';
import type { Link } from '../../rule-stores/graph';
import { recordsOf } from '../../rule-stores/record';
import type { Book } from '../book';
import { type Group, groupsOf, namingGroups, shown } from '../groups';
import { localTime } from '../moment';
import type { RuleRequestOf } from '../requests';
import { listScopes } from '../scopes';
import { requireImportSize, sameContent, subjectIdOf } from '../terms';
import { assemble, type RulePlan } from './assemble';
import { type Change, unchanged } from './changes';

/** Keeps a file that is an export, and returns the request that imports it. */
export function stageImport(ctx: Context, name: string, bytes: Buffer): RuleRequestOf<'rule.import'> {
  requireImportSize(name, bytes.length);
  readExport(bytes, name);
  return { kind: 'rule.import', name, content: saveBytes(ctx, bytes).hash };
}

/**
 * A rule that is new here is copied whole, and one that the file takes further gets its later versions. Null where the
 * two histories disagree, or the file's has two active versions: nothing of that rule is imported.
 */
function merge(
  scope: string,
  theirs: Group,
  ours: Group | undefined,
  links: Map<string, Link[]>,
  taken: Set<string>,
): Change | null {
  const highest = ours?.latest.version ?? 0;
  const later = theirs.versions.filter((record) => record.version > highest);
  const agreed = theirs.versions.every(
    (record) =>
      record.version > highest ||
      ours?.versions.some((own) => own.version === record.version && sameContent(own, record)),
  );
  if (!agreed || theirs.active.length > 1 || later.some(({ memory }) => taken.has(memory.id))) return null;
  if (ours && later.length === 0)
    return theirs.latest.version < highest || sameContent(theirs.active[0], ours.active[0])
      ? unchanged(scope, ours)
      : null;
  const [before, after] = [ours?.active[0], theirs.active[0]];
  if (after && !later.includes(after)) return null;
  const present = new Set([...later, ...(ours?.versions ?? [])].map(({ memory }) => memory.id));
  const outcome = ours ? (before && !after ? 'deactivated' : 'changed') : 'added';
  return {
    row: {
      scope,
      group: theirs.id,
      outcome: (before ?? after) ? outcome : 'unchanged',
      before: before ? shown(before) : null,
      after: after ? shown(after) : null,
    },
    add: later.map((record) => record.memory),
    deactivate: ours?.active ?? [],
    links: later.flatMap(({ memory }) => links.get(memory.id) ?? []).filter((link) => present.has(link.to)),
  };
}

export function planImport(book: Book, { kind, name, content }: RuleRequestOf<'rule.import'>): RulePlan {
  const file = readExport(loadBytes(book.ctx, content), name);
  const links = Map.groupBy(file.links, (link) => link.from);
  const taken = new Set(book.graph.memories.map((memory) => memory.id));
  const scopes = listScopes(book.project);
  const merges = scopes.flatMap((scope) => {
    const ours = new Map(groupsOf(book.graph, scope).map((group) => [group.id, group]));
    return groupsOf(file, scope).map((group) => ({
      id: group.id,
      change: merge(scope, group, ours.get(group.id), links, taken),
    }));
  });
  const changes = merges.flatMap(({ change }) => change ?? []);
  const refused = merges.filter(({ change }) => !change).map(({ id }) => id);
  const { byScope, broken } = recordsOf(file);
  const strangers = [...byScope.keys()].filter((scope) => !scopes.some((own) => own.toLowerCase() === scope));
  const versions = changes.reduce((total, change) => total + change.add.length, 0);
  return assemble(book, {
    id: randomUUID(),
    action: kind,
    subject: { kind: 'rule', id: subjectIdOf(), name, path: '' },
    from: { version: localTime(book.ctx.now()) },
    to: { version: name },
    changes,
    checks: [
      ...(versions > 0 ? [check('passed', 'rule-import-holds', { count: versions })] : []),
      ...(refused.length > 0 ? [check('warning', 'rule-import-conflicts', namingGroups(refused))] : []),
      ...(strangers.length > 0
        ? [check('warning', 'rule-import-strangers', { scopes: strangers.slice(0, 20).join(', ') })]
        : []),
      ...(broken.length > 0 ? [check('warning', 'rule-records-skipped', { count: broken.length })] : []),
    ],
    idle: check('blocking', 'rule-import-nothing', { name }),
  });
}
