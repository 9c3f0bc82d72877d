import type { Context } from '../context';
import { type Notice, noticeOf } from '../errors';
import type { Project } from '../projects/project';
import { type OtherText, otherTextOf } from './behavior-place';
import { type Book, readBook } from './book';
import { chooseStore, type StoreChoice } from './choose-store';
import type { ShownRule } from './details';
import { faceOf, groupsOf, problemsOf, problemsOfGroup } from './groups';
import { authorsIn } from './history';
import { listScopes, requireScope } from './scopes';

export interface ScopeSummary {
  name: string;
  active: number;
  removed: number;
}

/** A rule in a list: the version that stands for it, and none of the others. */
export interface ListedRule extends Omit<ShownRule, 'id'> {
  group: string;
  active: boolean;
  /** Of its latest change that has a time. */
  time: number;
  actor: string | null;
  by: string | null;
  troubled: boolean;
}

export interface RuleList extends StoreChoice {
  scope: string;
  scopes: ScopeSummary[];
  rules: ListedRule[];
  otherText: OtherText | null;
  problems: Notice[];
  /** Why the store cannot be read. Another can still be chosen. */
  failure: Notice | null;
}

export function summariesOf({ project, graph }: Pick<Book, 'project' | 'graph'>): ScopeSummary[] {
  return listScopes(project).map((name) => {
    const groups = groupsOf(graph, name);
    const active = groups.filter((group) => group.active.length > 0).length;
    return { name, active, removed: groups.length - active };
  });
}

/** Without `scope`, the first that has rules. */
export async function listRules(
  ctx: Context,
  project: Project,
  asked: { scope?: string; store?: string },
): Promise<RuleList> {
  const choice = chooseStore(ctx, project, asked.store);
  const { graph, failure } = await readBook(ctx, project, choice, true).then(
    (book) => ({ graph: book.graph, failure: null }),
    (error: unknown) => ({ graph: { memories: [], links: [] }, failure: noticeOf(error) }),
  );
  const scopes = summariesOf({ project, graph });
  const first = scopes.find((each) => each.active + each.removed > 0) ?? scopes[0];
  const scope = requireScope(project, asked.scope ?? first?.name ?? '');
  const groups = groupsOf(graph, scope);
  const authorOf = authorsIn(ctx);
  const rules = groups.map((group): ListedRule => {
    const { version, text, category, priority, active, time, by, made, ended } = faceOf(group);
    const { actor } = authorOf((ended ?? made)?.operation);
    const troubled = problemsOfGroup(group).length > 0;
    return {
      group: group.id,
      version,
      text,
      category,
      priority,
      active,
      time: ended?.time ?? time,
      actor,
      by,
      troubled,
    };
  });
  const otherText = otherTextOf(
    project,
    scope,
    groups.flatMap((group) => group.active),
  );
  return { ...choice, scope, scopes, rules, otherText, problems: problemsOf(graph, scope, groups), failure };
}
