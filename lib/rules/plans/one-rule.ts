import { randomBytes, randomUUID } from 'node:crypto';
import { BackstepError } from '../../errors';
import { LIMITS } from '../../limits';
import { type Check, check, type RuleAction, type Side, type Subject } from '../../operations/plan';
import type { RuleContent } from '../../rule-stores/record';
import type { Book } from '../book';
import { faceOf, findVersion, type Group, groupsOf, requireGroup } from '../groups';
import type { RuleRequestOf } from '../requests';
import { folderOf } from '../scopes';
import { CATEGORIES, NEW_RULE, PRIORITIES, subjectIdOf } from '../terms';
import { assemble, type RulePlan } from './assemble';
import { changeTo, restoring, type Wanted } from './changes';

export function subjectOf(scope: string, group?: string): Subject {
  return {
    kind: 'rule',
    id: subjectIdOf(scope, group),
    name: group ? `${scope}/${group}` : scope,
    path: folderOf(scope),
  };
}

export function sideOf(rule: { version: number } | null | undefined): Side {
  return { version: rule ? `v${rule.version}` : null };
}

function planOne(
  book: Book,
  action: RuleAction,
  scope: string,
  group: Group | string,
  wanted: Wanted,
  checks: Check[] = [],
): RulePlan {
  const id = randomUUID();
  const change = changeTo(id, scope, group, wanted);
  const { before, after, group: name } = change.row;
  return assemble(book, {
    id,
    action,
    subject: subjectOf(scope, name),
    from: sideOf(before),
    to: sideOf(wanted?.restores ? { version: wanted.restores } : after),
    changes: [change],
    checks,
    idle: before
      ? check('blocking', 'rule-already-current', { group: name, version: before.version })
      : check('blocking', 'rule-already-removed', { group: name }),
  });
}

/** Only what is given is checked: a rule that another tool stored out of bounds can still be edited in other ways. */
function contentOf(given: Partial<RuleContent>, base: RuleContent): RuleContent {
  const text = given.text?.replace(/\r\n?/g, '\n').trim();
  const category = given.category?.trim().toLowerCase();
  const { priority } = given;
  if (text === '' || (text && [...text].length > LIMITS.ruleLength))
    throw new BackstepError('bad-rule-text', { limit: LIMITS.ruleLength });
  if (text && /[^\P{Cc}\n\t]|\p{Cs}/u.test(text)) throw new BackstepError('bad-rule-characters');
  if (category !== undefined && !CATEGORIES.some((each) => each === category))
    throw new BackstepError('bad-category', { category, categories: CATEGORIES.join(', ') });
  if (
    priority !== undefined &&
    !(Number.isInteger(priority) && priority >= PRIORITIES.min && priority <= PRIORITIES.max)
  )
    throw new BackstepError('bad-priority', PRIORITIES);
  return { text: text ?? base.text, category: category ?? base.category, priority: priority ?? base.priority };
}

export function planAdd(book: Book, request: RuleRequestOf<'rule.add'>): RulePlan {
  const content = contentOf(request, { ...NEW_RULE, text: '' });
  const twin = groupsOf(book.graph, request.scope).find((group) => group.active[0]?.text === content.text);
  const checks = twin ? [check('warning', 'rule-said-already', { group: twin.id })] : [];
  return planOne(book, request.kind, request.scope, `brg-${randomBytes(4).toString('hex')}`, { content }, checks);
}

export function planEdit(book: Book, request: RuleRequestOf<'rule.edit'>): RulePlan {
  const group = requireGroup(groupsOf(book.graph, request.scope), request.scope, request.group);
  const base = faceOf(group);
  return planOne(book, request.kind, request.scope, group, { content: contentOf(request, base), base }, revival(group));
}

export function planRemove(book: Book, { kind, scope, group }: RuleRequestOf<'rule.remove'>): RulePlan {
  return planOne(book, kind, scope, requireGroup(groupsOf(book.graph, scope), scope, group), null);
}

export function planRollback(book: Book, request: RuleRequestOf<'rule.rollback'>): RulePlan {
  const { kind, scope } = request;
  const groups = groupsOf(book.graph, scope);
  const { group, record } = findVersion(
    request.group === undefined ? groups : [requireGroup(groups, scope, request.group)],
    scope,
    request.version,
  );
  return planOne(book, kind, scope, group, restoring(record), revival(group));
}

function revival({ id, active }: Group): Check[] {
  return active.length === 0 ? [check('passed', 'rule-revived', { group: id })] : [];
}
