import { expect, it } from 'vitest';
import { exportRules } from '@/lib/rules/export';
import { stageImport } from '@/lib/rules/plans/import';
import { exportOf, memory, NOTE } from '../support/memorygraph';
import { blockers, warnings } from '../support/repository';
import { HISTORY, ruleWorkspace } from '../support/rules';

const planImport = (ws, text) => ws.plan(stageImport(ws.ctx, 'rules.json', Buffer.from(text)));

it('carries a project’s rules, their dates and their chains from MemoryGraph into the built-in store', async () => {
  const [from, to] = [await ruleWorkspace('nodes'), await ruleWorkspace('built-in', [])];
  const text = exportRules(await from.book());
  expect(JSON.parse(text)).toMatchObject({ format_version: '2.0', memory_count: 6, relationship_count: 2 });
  await to.confirm(await planImport(to, `\uFEFF${text.replaceAll('\n', '\r\n')}`));
  expect(to.records()).toEqual(from.records().filter((record) => record.agent_scope !== 'stranger'));
  expect(await to.versions('brg-a')).toEqual(await from.versions('brg-a'));
  expect(to.listed()).toEqual(['Cite the order number.', 'Flag differences over 20%.']);
  expect(blockers(await planImport(to, text))).toEqual(['rule-import-nothing']);
});

it('takes a rule further, and leaves out what conflicts, is unreadable or is another project’s', async () => {
  const ws = await ruleWorkspace();
  const plan = await planImport(
    ws,
    exportOf([
      ...HISTORY.slice(0, 2),
      memory('brg-a', 3, 'Flag differences over 20%.', 15, { priority: 40, category: 'quality' }),
      memory('brg-a', 4, 'Their fourth.', 16, { active: true }),
      memory('brg-c', 1, 'Another first version.', 12),
      memory('brg-c', 2, 'Built on it.', 13, { active: true }),
      memory('brg-z', 1, '', 1),
      memory('brg-y', 1, 'Elsewhere.', 1, { agent_scope: '../outside' }),
      NOTE,
    ]),
  );
  expect(warnings(plan)).toEqual(['rule-import-conflicts', 'rule-import-strangers', 'rule-records-skipped']);
  await ws.confirm(plan);
  expect([ws.active(), ws.backend.all().length]).toEqual([
    ['Cite the order number.', 'Their fourth.'],
    HISTORY.length + 1,
  ]);
  await ws.undo();
  expect(ws.active()).toEqual(['Cite the order number.', 'Flag differences over 20%.']);
});

it.each([
  ['{"memories": [', 'rule-export-unreadable'],
  [Buffer.from(exportOf([]), 'utf16le'), 'rule-export-unreadable'],
  ['[]', 'rule-export-foreign'],
  ['{"format_version": "3.0", "memories": []}', 'rule-export-foreign'],
  [exportOf([HISTORY[0], HISTORY[0]]), 'rule-export-ids'],
  [Buffer.alloc(51 * 1024 * 1024), 'rule-export-too-large'],
])('refuses a file that is no usable export (%#)', async (text, code) => {
  const ws = await ruleWorkspace();
  expect(() => planImport(ws, text)).toThrow(code);
});
