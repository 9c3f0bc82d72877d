import { expect } from 'vitest';
import { stageImport } from '@/lib/rules/plans/import';
import { day, exportOf, memory } from '../support/memorygraph';
import { BEHAVIOR, PROSE, withRules } from '../support/rules';

// Each kind of change to rules, spread over the stores. `active` is what must be active afterwards, by priority.

const [A1, A2, A3, C] = [
  'Flag every difference.',
  'Flag differences over 2%.',
  'Flag differences over 20%.',
  'Cite the order number.',
];

function scenario(name, store, active, requestIn) {
  return {
    name: `${name} (${store})`,
    async arrange(ws) {
      withRules(ws, store);
      Object.assign(ws, {
        everything: () => ({ files: ws.state(), records: ws.records() }),
        overview: ws.rules,
        status: ws.active,
      });
      const expected = () => {
        expect([ws.listed(), ws.active()]).toEqual([active, active.toSorted()]);
        expect(ws.read(BEHAVIOR).startsWith(PROSE)).toBe(true);
      };
      return { request: await requestIn(ws), expected };
    },
  };
}

export const ruleScenarios = [
  scenario('a rule’s rollback', 'nodes', [C, A1], (ws) => ws.request('rollback', { group: 'brg-a', version: '1' })),
  scenario('a rollback of all rules', 'memories', [A2], (ws) => ws.request('rollback-all', { at: day(10) })),
  scenario('a rule’s edit', 'command', [A3, C], (ws) => ws.request('edit', { group: 'brg-a', priority: 95 })),
  scenario('a new rule', 'built-in', [C, 'New.', A3], (ws) => ws.request('add', { text: 'New.' })),
  scenario('a rule’s removal', 'built-in', [A3], (ws) => ws.request('remove', { group: 'brg-c' })),
  scenario('an import of rules', 'built-in', [C, 'Theirs.', A3], (ws) =>
    stageImport(ws.ctx, 'rules.json', Buffer.from(exportOf([memory('brg-t', 1, 'Theirs.', 5, { active: true })]))),
  ),
  scenario('an undo of a rule’s removal', 'nodes', [C, A3], async (ws) => {
    await ws.rule('edit', { group: 'brg-a', priority: 41 });
    return { kind: 'undo', operation: (await ws.rule('remove', { group: 'brg-c' })).id };
  }),
];
