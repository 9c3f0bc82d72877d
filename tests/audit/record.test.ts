import { expect, it } from 'vitest';
import { confirm } from '@/lib/operations/confirm';
import { trail } from '../support/audit';
import { ruleWorkspace } from '../support/rules';
import { workspace } from '../support/workspace';

it('records warnings and scores only for what was done', async () => {
  const ws = await workspace({ git: false });
  ws.compass('a', ['one', 'two']);
  ws.write({ 'skills/a/SKILL.md': 'edited' });
  const plan = await ws.planRollback('a', '1.0.0');
  ws.write({ 'skills/a/SKILL.md': 'edited again' });
  await expect(confirm(ws.ctx, plan.id)).rejects.toMatchObject({ code: 'stale' });
  await ws.rollback('a', '1.0.0');
  const entries = await trail(ws, { source: 'own' });
  expect(entries.map(({ outcome, warnings, score }) => [outcome, !!warnings, !!score])).toEqual([
    ['done', true, true],
    ['refused', false, false],
  ]);
});

it.each([
  ['built-in', true],
  ['nodes', false],
])('shows the text of a rule in the %s store to those who may read it, and exports none', async (store, shown) => {
  const ws = await ruleWorkspace(store);
  await ws.rule('add', { text: 'Keep this private.' });
  expect((await ws.cli('audit', 'list')).stdout).toMatch(/auditor\/\S+ “Keep this private.”/);
  expect((await ws.cli('audit', 'export', '--format', 'jsonl')).stdout).not.toContain('Keep this');
  const viewer = { serverAdmin: false, roles: { [ws.project.id]: 'admin' } };
  const [entry] = await trail({ ...ws, ctx: { ...ws.ctx, viewer } });
  expect(entry.ruleText).toBe(shown ? 'Keep this private.' : null);
});
