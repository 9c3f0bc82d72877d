import { transaction } from '@/db/open';
import { selectRuleGraph, selectRuleRevision, writeRuleBatch } from '@/db/queries/rules';
import type { Context } from '../context';
import type { Graph } from './graph';
import type { RuleStore } from './store';

let last: { key: string; graph: Graph } | undefined;

/** Rules in Backstep's own database, apart for each project. */
export function builtInStore({ db }: Context, projectId: string): RuleStore {
  const known = (): Graph => {
    const key = selectRuleRevision(db, projectId);
    if (last?.key !== key) last = { key, graph: selectRuleGraph(db, projectId) };
    return last.graph;
  };
  return {
    known,
    read: async () => known(),
    write: async (_, decide) => transaction(db, () => writeRuleBatch(db, projectId, decide(known()))),
  };
}
