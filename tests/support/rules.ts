import fs from 'node:fs';
import path from 'node:path';
import { selectRuleGraph, writeRuleBatch } from '@/db/queries/rules';
import { readBook } from '@/lib/rules/book';
import { chooseStore } from '@/lib/rules/choose-store';
import { groupsOf } from '@/lib/rules/groups';
import { historiesOf } from '@/lib/rules/history';
import { listRules } from '@/lib/rules/list';
import { memoryGraphEnvOf } from '@/runtime/env';
import { exportOf, memory, memoryFile, NOTE } from './memorygraph';
import { repository } from './repository';
import { CHECKOUT } from './scratch';

export const BEHAVIOR = '.claude/agents/custom/auditor/behavior.md';
export const PROSE = '# Behavioral Rules\n\n## Process\n1. Read the invoice.\n   - Twice.\n';
export const STORES = ['built-in', 'nodes', 'memories', 'command'];

/** `brg-a` was edited twice, `brg-b` was removed by a tool that did not record when, and `brg-c` is the newest. */
export const HISTORY = [
  memory('brg-a', 1, 'Flag every difference.', 1, { priority: 60, team: 'finance' }),
  memory('brg-a', 2, 'Flag differences over 2%.', 8, { priority: 75 }),
  memory('brg-a', 3, 'Flag differences over 20%.', 15, { priority: 40, category: 'quality', active: true }),
  memory('brg-b', 1, 'Reply in a table.', 3),
  memory('brg-c', 1, 'Cite the order number.', 12, { priority: 90, active: true }),
  memory('brg-g', 1, 'Say what was skipped.', 2, { agent_scope: 'global', active: true }),
  memory('brg-x', 1, 'Another project’s agent.', 2, { agent_scope: 'stranger', active: true }),
];
const LINKS = [
  ['brg-a-2', 'brg-a-1'],
  ['brg-a-3', 'brg-a-2'],
];

export function setEnv(ws, variables) {
  ws.ctx.memoryGraph = memoryGraphEnvOf(Object.assign(ws.env, variables));
}

/** Each store as another program sees it: `put` writes behind Backstep's back, and `all` lists every memory. */
function backEnd(ws, store) {
  if (store === 'built-in')
    return {
      put: (add, links = []) =>
        writeRuleBatch(ws.ctx.db, ws.project.id, {
          add,
          edit: [],
          links: links.map(([from, to]) => ({ from, to })),
          withdraw: [],
        }),
      all: () => selectRuleGraph(ws.ctx.db, ws.project.id).memories,
    };
  if (store !== 'command') return memoryFile(path.join(ws.home, '.memorygraph/memory.db'), store);
  const file = path.join(ws.base, 'graph; $(x).json');
  const change = (fields) => fs.writeFileSync(file, JSON.stringify({ ...ws.json(file), ...fields }));
  fs.writeFileSync(file, exportOf([]));
  const standIn = path.join(CHECKOUT, 'tests/support/memorygraph-stand-in.js');
  setEnv(ws, { BACKSTEP_MEMORYGRAPH_COMMAND: JSON.stringify([process.execPath, standIn, file]) });
  return {
    change,
    all: () => ws.json(file).memories,
    put(memories, links = []) {
      const [was, added] = [ws.json(file), JSON.parse(exportOf(memories, links))];
      const kept = was.memories.filter(({ id }) => !memories.some((each) => each.id === id));
      change({ memories: [...kept, ...memories], relationships: [...was.relationships, ...added.relationships] });
    },
  };
}

/** Gives a workspace the agent `auditor`, a store of that kind holding `memories`, and the verbs of rules. */
export function withRules(ws, store = 'built-in', memories = HISTORY) {
  ws.write({ [BEHAVIOR]: PROSE });
  const backend = backEnd(ws, store);
  backend.put(store === 'built-in' ? memories : [...memories, NOTE], memories === HISTORY ? LINKS : []);
  const book = () => readBook(ws.ctx, ws.project, chooseStore(ws.ctx, ws.project));
  const request = (kind, fields) => ({ kind: `rule.${kind}`, scope: 'auditor', ...fields });
  return Object.assign(ws, {
    backend,
    book,
    request,
    planRule: (kind, fields) => ws.plan(request(kind, fields)),
    rule: (kind, fields, reason) => ws.run(request(kind, fields), reason),
    rules: (scope = 'auditor') => listRules(ws.ctx, ws.project, { scope }),
    async versions(group, scope = 'auditor') {
      const read = await book();
      return historiesOf(read, groupsOf(read.graph, scope)).find(({ id }) => id === group).versions;
    },
    /** Every rule record as the store holds it, without Backstep's reader. */
    records: () =>
      backend
        .all()
        .filter((each) => each.tags.includes('behavior-rule'))
        .map((each) => JSON.parse(each.content))
        .sort((a, b) => a.rule_group_id.localeCompare(b.rule_group_id) || a.version - b.version),
    active: (scope = 'auditor') =>
      ws
        .records()
        .filter((record) => record.active && record.agent_scope === scope)
        .map((record) => record.rule)
        .sort(),
    /** The rules that behavior.md lists, in order. */
    listed: () =>
      [...ws.read(BEHAVIOR).matchAll(/^\d+\. \*\*\[P\d+\]\*\* \[\w+\] (.*?)\r?$/gm)].map(([, text]) => text),
  });
}

export const ruleWorkspace = async (store, memories) => withRules(await repository(), store, memories);
