import { selectCached, upsertCached } from '@/db/queries/cache';
import type { Context } from '../context';
import { sha256 } from '../files/hash';
import { readExport, writeExport } from './exchange';
import { type Graph, isEmpty, type Memory, memoryTime } from './graph';
import { exportMemories, importMemories } from './run-command';
import type { RuleStore } from './store';

const KEY = 'memorygraph-export';
const RECENT_MS = 30_000;

let queue: Promise<unknown> = Promise.resolve();

/** An embedded back end admits one process at a time, and an old export must not land on top of a newer one. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

/** An import cannot delete. It can make a memory something that nobody takes for a rule. */
function withdrawn(id: string, time: number): Memory {
  const title = 'Withdrawn by Backstep';
  return { id, title, content: title, tags: ['backstep-withdrawn'], created_at: memoryTime(time), importance: 0 };
}

/**
 * Rules in whatever back end the user's `memorygraph` command reaches. An import skips what it cannot store and still
 * succeeds, so only the export that follows it says what was written. The latest export is kept in the database.
 */
export function commandStore(ctx: Context): RuleStore {
  const { variables: _, ...settings } = ctx.memoryGraph;
  const signature = sha256(JSON.stringify(settings));
  const keep = (graph: Graph | undefined): void =>
    upsertCached(ctx.db, { key: KEY, signature, value: JSON.stringify({ time: ctx.now(), graph }) });
  const kept = (): { time?: number; graph?: Graph } => JSON.parse(selectCached(ctx.db, KEY, signature) ?? '{}');
  const fresh = async (): Promise<Graph> => {
    const graph = readExport(await exportMemories(ctx), 'memorygraph export');
    keep(graph);
    return graph;
  };
  return {
    known: () => kept().graph,
    read: (recent) =>
      inTurn(async () => {
        const { time = 0, graph } = recent ? kept() : {};
        return graph && Math.abs(ctx.now() - time) < RECENT_MS ? graph : fresh();
      }),
    write: (_locked, decide) =>
      inTurn(async () => {
        const batch = decide(await fresh());
        if (isEmpty(batch)) return;
        // New versions go first: an import that stops halfway then leaves a rule doubled, not missing.
        const memories = [...batch.add, ...batch.edit, ...batch.withdraw.map((id) => withdrawn(id, ctx.now()))];
        keep(undefined);
        await importMemories(ctx, writeExport({ memories, links: batch.links }, ctx.now()));
        await fresh();
      }),
  };
}
