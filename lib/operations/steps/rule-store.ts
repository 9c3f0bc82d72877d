import { BackstepError } from '../../errors';
import { openStore } from '../../rule-stores';
import { type Batch, type Graph, isEmpty, type Link, type Memory } from '../../rule-stores/graph';
import { digestOfScopes, recordsOf } from '../../rule-stores/record';
import type { RuleStore, StoreRef } from '../../rule-stores/store';
import type { Run, StepKind } from './kind';

/**
 * Adds versions of rules to a store that others write too, and deactivates the ones that they supersede. Every id and
 * content in it belongs to this operation, so the store itself says how much of the step is done.
 */
export interface RuleStoreStep {
  kind: 'rule-store';
  /** What to call it in a message. */
  path: string;
  projectId: string;
  store: StoreRef;
  /** The rules that the preview showed. Any other memory may change meanwhile. */
  basis: { scopes: string[]; digest: string };
  add: Memory[];
  edit: { id: string; before: string; after: string }[];
  links: Link[];
}

/** Stands for the time of the confirmation until that is known. */
export function timePlaceholder(operationId: string): string {
  return `<the time of ${operationId}>`;
}

const storeOf = (run: Run, step: RuleStoreStep): RuleStore => openStore(run.ctx, step.projectId, step.store);

const byId = (graph: Graph): Map<string, Memory> => new Map(graph.memories.map((memory) => [memory.id, memory]));

/** The edits whose memory holds `from`, as they are when it holds `to`. */
function edits(
  present: Map<string, Memory>,
  step: RuleStoreStep,
  from: 'before' | 'after',
  to: 'before' | 'after',
): Memory[] {
  return step.edit.flatMap((edit) => {
    const memory = present.get(edit.id);
    return memory?.content === edit[from] ? [{ ...memory, content: edit[to] }] : [];
  });
}

function remaining(graph: Graph, step: RuleStoreStep): Batch {
  const present = byId(graph);
  const linked = new Set(graph.links.map(({ from, to }) => `${from} ${to}`));
  return {
    add: step.add.filter((memory) => !present.has(memory.id)),
    edit: edits(present, step, 'before', 'after'),
    links: step.links.filter(({ from, to }) => !linked.has(`${from} ${to}`)),
    withdraw: [],
  };
}

function compensation(graph: Graph, step: RuleStoreStep): Batch {
  const present = byId(graph);
  const withdraw = step.add.map((memory) => memory.id).filter((id) => present.has(id));
  return { add: [], edit: edits(present, step, 'after', 'before'), links: [], withdraw };
}

/** The store as it would be without what the step has written so far. */
function without(graph: Graph, step: RuleStoreStep): Graph {
  const { edit, withdraw } = compensation(graph, step);
  if (edit.length + withdraw.length === 0) return graph;
  const memories = byId({ memories: [...graph.memories, ...edit], links: [] });
  for (const id of withdraw) memories.delete(id);
  return { memories: [...memories.values()], links: [] };
}

function requireBasis(graph: Graph, step: RuleStoreStep): void {
  if (digestOfScopes(without(graph, step), step.basis.scopes) !== step.basis.digest)
    throw new BackstepError('stale', { path: step.path });
}

/** Whether someone has changed, or superseded, a version that the step wrote. Taking it back would then lose their work. */
function isBuiltUpon(graph: Graph, step: RuleStoreStep): boolean {
  const present = byId(graph);
  if (step.add.some(({ id, content }) => (present.get(id)?.content ?? content) !== content)) return true;
  const ours = new Set([...step.add, ...step.edit].map(({ id }) => id));
  const records = step.basis.scopes.flatMap((scope) => recordsOf(graph).byScope.get(scope.toLowerCase()) ?? []);
  const groups = new Set(records.filter(({ memory }) => ours.has(memory.id)).map((record) => record.group));
  return records.some(({ group, active, memory }) => active && groups.has(group) && !ours.has(memory.id));
}

/** A store that cannot be read now must not keep a crash from being noticed. */
function knownIn(store: RuleStore): Graph | undefined {
  try {
    return store.known();
  } catch {
    return undefined;
  }
}

export const ruleStoreKind: StepKind<RuleStoreStep> = {
  position(run, step) {
    const graph = knownIn(storeOf(run, step));
    if (!graph || isEmpty(compensation(graph, step))) return 'before';
    return isEmpty({ ...remaining(graph, step), links: [] }) ? 'after' : 'before';
  },
  async resolve(run, step) {
    requireBasis(await storeOf(run, step).read(), step);
    return JSON.parse(
      JSON.stringify(step).replaceAll(timePlaceholder(run.operationId), new Date(run.time).toISOString()),
    );
  },
  prepare: () => undefined,
  apply: (run, step) =>
    storeOf(run, step).write(run.ctx, (graph) => {
      requireBasis(graph, step);
      return remaining(graph, step);
    }),
  async reverse(run, step) {
    const store = storeOf(run, step);
    // A store that refused the write may well refuse this too, and there is then nothing to take back.
    if (isEmpty(compensation(await store.read(), step))) return;
    await store.write(run.ctx, (graph) => {
      if (isBuiltUpon(graph, step)) throw new BackstepError('rule-built-upon', { name: step.path });
      return compensation(graph, step);
    });
    if (!isEmpty(compensation(await store.read(true), step)))
      throw new BackstepError('not-verified', { path: step.path });
  },
};
