import type { Context } from '../context';
import { settle } from '../operations/recover';
import type { Project } from '../projects/project';
import { openStore } from '../rule-stores';
import type { Graph } from '../rule-stores/graph';
import type { StoreChoice } from './choose-store';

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
