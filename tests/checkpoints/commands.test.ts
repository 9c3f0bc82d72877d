import { expect, it } from 'vitest';
import { addProject } from '@/lib/projects/registry';
import { autopilotProject } from '../support/autopilot';
import { repository } from '../support/repository';

it('previews, rolls back, lists and restores an Autopilot project', async () => {
  const ws = await repository();
  autopilotProject(ws);
  const before = ws.everything();
  const dry = await ws.cli('checkpoint', 'rollback', '003', '--dry-run');
  expect(dry.stdout).toMatch(
    /remove +src\/part5\.js +\+0 -1\n.*Commits: 2\n.*Phase 5 → 3, tasks 10 → 6, cost \$4\.85 → \$2\.15/s,
  );
  expect((await ws.cli('checkpoint', 'rollback', '3', '--json')).json().error.code).toBe('confirmation-required');
  expect(ws.everything()).toEqual(before);

  const { outcome, details } = (
    await ws.cli('checkpoint', 'rollback', '3', '--ci', '--reason', 'Re-architecture')
  ).json();
  expect(outcome).toBe('done');
  const { stdout } = await ws.cli('checkpoint', 'list');
  expect(stdout).toMatch(
    /phase-005-complete .* \$1\.50 +\d+ +abandoned.*Phase 5 +Phase 3 +Re-architecture.*Spent \$4\.85, kept \$2\.15, rolled back \$2\.70/s,
  );
  expect((await ws.cli('checkpoint', 'backups', details.backup)).stdout).toContain(
    'has 2 commits whose work the branch lacks',
  );
  expect((await ws.cli('checkpoint', 'restore', details.backup, '--yes')).status).toBe(0);
  expect([ws.exists('src/part5.js'), (await ws.cli('checkpoint', 'list', '--json')).json().costs]).toMatchObject([
    true,
    { kept: 4.85, rolledBack: 0 },
  ]);
});

it('checkpoints the whole repository from a folder inside it', async () => {
  const ws = await repository();
  ws.write({ 'top.txt': 'x', 'sub/.env': 'K=1' });
  await addProject(ws.ctx, ws.at('sub'));
  const { to } = (
    await ws.cli('-C', 'sub', 'checkpoint', 'create', '--phase', '1', '--include', '.env', '--ci')
  ).json();
  expect(ws.tracked(to)).toEqual(['sub/.env', 'top.txt']);
});

it('makes both of two checkpoints that are asked for at once', async () => {
  const ws = await repository();
  ws.save({ a: '1' });
  const results = await Promise.all([1, 2].map(() => ws.cli('checkpoint', 'create', '--ci')));
  expect(results.map((result) => result.json().to).sort()).toEqual(ws.git('tag').split('\n'));
});

it('takes the choices for a conflict as options, and saves and returns work', async () => {
  const ws = await repository();
  const [, target] = ['1', '2', '3'].map((text) => ws.save({ a: text, b: text, c: text }));
  const refused = await ws.cli('checkpoint', 'revert', target, '--yes');
  expect([refused.status, refused.stderr]).toEqual([
    1,
    expect.stringContaining('3 files conflict with later changes: a, b, c'),
  ]);
  ws.write({ '../merged': 'by hand' });
  await ws.cli('checkpoint', 'revert', target, '--keep', 'a', '--take', 'b', '--merged', 'c=../merged', '--yes');
  expect([...'abc'].map(ws.read)).toEqual(['3', '1', 'by hand']);

  ws.write({ a: 'edited' });
  expect((await ws.cli('checkpoint', 'diff', 'HEAD', '--json')).json().files).toEqual([
    { name: 'a', change: 'changed', added: 1, removed: 1 },
  ]);
  const { operation } = (await ws.cli('checkpoint', 'save', 'a', '--ci')).json();
  expect(ws.read('a')).toBe('3');
  await ws.cli('checkpoint', 'return', operation.slice(0, 8), '--yes');
  expect(ws.read('a')).toBe('edited');
});

it('takes the choices for an undo that conflicts, and says what stays and how to redo', async () => {
  const ws = await repository();
  const [first, second] = ['1', '2'].map((text) => ws.save({ a: text, b: text }));
  await ws.back(first);
  ws.save({ a: 'later' });
  expect((await ws.cli('undo', '--keep', 'a', 'b', '--yes')).stderr).toContain(
    'b has no conflict to settle. Conflicts are in: a',
  );
  expect((await ws.cli('undo', '--keep', 'a', '--yes')).stdout).toContain('The commits made since are kept.');
  expect([...'ab'].map(ws.read)).toEqual(['later', '2']);
  expect((await ws.cli('undo', '--yes')).stderr).toMatch(/To redo .*: backstep undo \w{8}/);
  expect((await ws.cli('checkpoint', 'diff', `${second}..HEAD`, '--json')).json().files).toMatchObject([{ name: 'a' }]);
  expect((await ws.cli('checkpoint', 'revert', 'HEAD~1', '--dry-run')).stdout).toMatch(
    /→ a new commit that takes back \w{7}\n/,
  );
});

it('goes on listing saved work of which a file did not come back', async () => {
  const ws = await repository();
  ws.save({ a: '1', b: '1' });
  ws.write({ a: 'mine', b: 'mine' });
  const { id } = await ws.run({ kind: 'work.save' });
  ws.save({ a: '2' });
  expect((await ws.cli('checkpoint', 'return', id, '--keep', 'a', '--yes')).stdout).toMatch(
    /stay saved: a\n.*Part of the saved work/s,
  );
  expect([ws.read('b'), (await ws.overview()).savedWork]).toMatchObject(['mine', [{ operation: id, returned: false }]]);
});

it('lists a checkpoint that was undone as that, until it is redone', async () => {
  const ws = await repository();
  ws.save({ a: '1' });
  await ws.checkpoint({ phase: 1 });
  const { id } = await ws.undo();
  expect((await ws.cli('checkpoint', 'list')).stdout).toMatch(/phase-001-complete .* undone/);
  await ws.run({ kind: 'undo', operation: id });
  expect((await ws.overview()).superseded).toEqual([]);
});

it.each([
  [['rollback', '9'], 1, 'no-phase-checkpoint'],
  [['create', '--phase', 'x'], 2, 'bad-phase'],
  [['create', '--phase', '1', '--build'], 2, 'usage-conflict'],
  [['revert', 'HEAD', '--merged', 'a'], 2, 'bad-choice'],
])('reports %j', async (args, status, code) => {
  const ws = await repository();
  ws.save({ a: '1' });
  const result = await ws.cli('--ci', 'checkpoint', ...args);
  expect([result.status, result.json().error.code]).toEqual([status, code]);
});
