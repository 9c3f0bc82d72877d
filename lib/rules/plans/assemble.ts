import { unique } from '../../collections';
import { sha256 } from '../../files/hash';
import type { TreeChange } from '../../history/tree';
import { type Check, check, type Plan } from '../../operations/plan';
import { fileStep } from '../../operations/steps/file';
import type { RuleStoreStep } from '../../operations/steps/rule-store';
import { listProjects } from '../../projects/registry';
import { digestOfScopes, type RuleContent, recordsOf } from '../../rule-stores/record';
import type { StoreRef } from '../../rule-stores/store';
import type { Book } from '../book';
import { sameStore } from '../choose-store';
import type { RuleDetails } from '../details';
import { groupsOf } from '../groups';
import { findScope } from '../scopes';
import { GLOBAL, storeParams } from '../terms';
import { type ScopeRules, updateBehavior } from './behavior-file';
import { type Change, editsOf, isChange } from './changes';

export type RulePlan = Plan & { details: RuleDetails };

export interface Draft extends Pick<Plan, 'id' | 'action' | 'subject' | 'from' | 'to' | 'undoes'> {
  changes: Change[];
  checks?: Check[];
  /** Why it is refused, if it turns out to change nothing. */
  idle: Check;
  moment?: RuleDetails['moment'];
  /** The plan that it takes back. */
  reverses?: Plan;
  /** The project's store afterwards, if not the one that is changed. */
  binds?: StoreRef | null;
}

/** The plan for some changes to rules: the store first, then each agent's behavior.md. */
export function assemble(
  book: Book,
  { changes, checks = [], idle, moment, reverses, binds = book.store, ...head }: Draft,
): RulePlan {
  const { project, graph, store } = book;
  const made = changes.filter(isChange);
  const scopes = [...Map.groupBy(made, (change) => change.row.scope)].map(([scope, own]) => ({
    scope,
    ...rulesOf(book, scope, own),
  }));
  const hashes = {
    before: digestOf(scopes.map((each) => each.before)),
    after: digestOf(scopes.map((each) => each.active)),
  };
  // The former file is right only if the rules end up exactly as they then were.
  const earlier = reverses?.hashes.before === hashes.after ? reverses.changes : [];
  const files = scopes
    .filter(({ scope }) => scope !== GLOBAL)
    .map((rules) => updateBehavior(book, rules.scope, rules, earlier));
  const written = files.flatMap((file) => file.change ?? []);
  const names = scopes.map(({ scope }) => scope);
  const step: RuleStoreStep = {
    kind: 'rule-store',
    path: head.subject.name,
    projectId: project.id,
    store,
    basis: { scopes: names, digest: digestOfScopes(graph, names) },
    add: made.flatMap((change) => change.add),
    edit: made.flatMap((change) => editsOf(head.id, change)),
    links: made.flatMap((change) => change.links),
  };
  const onward = [
    ...storeChecks(book, names, binds),
    ...files.flatMap((file) => file.checks),
    ...sharedFile(written),
    check('passed', 'rule-nothing-deleted'),
  ];
  return {
    ...head,
    projectId: project.id,
    checks: made.length > 0 ? [...checks, ...onward] : [...checks, idle],
    before: written.flatMap((change) => change.before ?? []),
    changes: written,
    kept: [],
    hashes,
    steps:
      made.length > 0
        ? [step, ...written.map(({ name, before, after }) => fileStep(project.root, name, before, after))]
        : [],
    guards: files.flatMap((file) => file.guard ?? []),
    saves: [],
    undoable: true,
    details: {
      kind: 'rules',
      store,
      bound: { before: book.bound, after: binds },
      rows: changes.map((change) => change.row),
      moment,
    },
  };
}

function rulesOf({ graph }: Book, scope: string, changes: Change[]): ScopeRules & { before: RuleContent[] } {
  const groups = groupsOf(graph, scope);
  const before = groups.flatMap((group) => group.active);
  const replaced = new Set(changes.flatMap((change) => change.deactivate));
  const added = changes.flatMap(({ row, add }) =>
    row.after && add.some(({ id }) => id === row.after?.id) ? [row.after] : [],
  );
  const copies =
    recordsOf({ memories: changes.flatMap((change) => change.add), links: [] }).byScope.get(scope.toLowerCase()) ?? [];
  return {
    before,
    // The sort is stable, so among equal priorities the newer comes first, as it does in an agent's prompt.
    active: [...added, ...before.filter((record) => !replaced.has(record))].sort((a, b) => b.priority - a.priority),
    known: [...groups.flatMap((group) => group.versions), ...added, ...copies],
    replaced: [...replaced],
  };
}

function digestOf(scopes: RuleContent[][]): string {
  return sha256(
    scopes
      .flat()
      .map(({ text, category, priority }) => JSON.stringify([text, category, priority]))
      .sort()
      .join('\n'),
  );
}

/** Two agents whose behavior.md is one file, through a link, cannot both have their rules in it. */
function sharedFile(written: TreeChange[]): Check[] {
  const twice = written.find((change, at) => written.findIndex(({ name }) => name === change.name) < at);
  return twice ? [check('blocking', 'in-the-way', { path: twice.name })] : [];
}

function bindingChecks({ store, bound }: Book, binds: StoreRef | null): Check[] {
  if (!binds) return bound ? [check('passed', 'rule-store-unbinds')] : [];
  const params = storeParams(binds);
  if (!bound) return [check(binds.kind === 'built-in' ? 'passed' : 'warning', 'rule-store-binds', params)];
  if (sameStore(binds, bound)) return [];
  return [
    sameStore(binds, store)
      ? check('warning', 'rule-store-moves', params)
      : check('passed', 'rule-store-returns', params),
  ];
}

function storeChecks(book: Book, scopes: string[], binds: StoreRef | null): Check[] {
  const { ctx, project, store, unreachable } = book;
  const shared = store.kind !== 'built-in';
  const others = shared ? listProjects(ctx).filter((each) => each.id !== project.id) : [];
  const namesakes = scopes
    .filter((scope) => scope !== GLOBAL)
    .map((scope) => ({
      scope,
      projects: unique(others.filter((each) => findScope(each, scope)).map((each) => each.root)),
    }))
    .filter(({ projects }) => projects.length > 0);
  return [
    ...(unreachable ? [{ level: 'warning' as const, ...unreachable }] : []),
    ...bindingChecks(book, binds),
    ...namesakes.map(({ scope, projects }) =>
      check('warning', 'rule-shared-agent', { scope, count: projects.length, projects: projects.join(', ') }),
    ),
    ...(scopes.includes(GLOBAL) ? [check('warning', shared ? 'rule-global-shared' : 'rule-global-inert')] : []),
  ];
}
