import { writeExport } from '../rule-stores/exchange';
import { recordsOf } from '../rule-stores/record';
import type { Book } from './book';
import { listScopes } from './scopes';

/** From a shared store, the project's scopes only. From the built-in one everything, even of agents that are gone. */
export function exportRules({ ctx, project, graph, store }: Book): string {
  if (store.kind === 'built-in') return writeExport(graph, ctx.now());
  const { byScope } = recordsOf(graph);
  const memories = listScopes(project)
    .flatMap((scope) => byScope.get(scope.toLowerCase()) ?? [])
    .map((record) => record.memory);
  const ids = new Set(memories.map((memory) => memory.id));
  return writeExport(
    { memories, links: graph.links.filter(({ from, to }) => ids.has(from) && ids.has(to)) },
    ctx.now(),
  );
}
