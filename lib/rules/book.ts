import type { Context } from '../context';
import { BackstepError } from '../errors';
import { settle } from '../operations/recover';
import type { Project } from '../projects/project';
import { openStore } from '../rule-stores';
import type { Graph } from '../rule-stores/graph';
import type { StoreChoice } from './choose-store';
import { groupsOf } from './groups';
import { listScopes } from './scopes';

/** A project's rules, as one store holds them. */
export interface Book extends StoreChoice {
  ctx: Context;
  project: Project;
  graph: Graph;
}

/** `recent` will do for looking. A plan needs what the store holds now. */
export async function readBook(ctx: Context, project: Project, choice: StoreChoice, recent = false): Promise<Book> {
  settle(ctx);
  return { ...choice, ctx, project, graph: await openStore(ctx, project.id, choice.store).read(recent) };
}

/** A store with no rules is no answer while one that cannot be reached may have them. */
export function requireReachable(book: Book): Book {
  const { unreachable, project, graph } = book;
  if (unreachable && listScopes(project).every((scope) => groupsOf(graph, scope).length === 0))
    throw new BackstepError(unreachable.code, unreachable.params);
  return book;
}
