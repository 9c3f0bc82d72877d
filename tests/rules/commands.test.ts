import { expect, it } from 'vitest';
import { inTerminal } from '../cli/terminal';
import { day } from '../support/memorygraph';
import { ruleWorkspace } from '../support/rules';

it('prints the history, also for a rollback with no version', async () => {
  const ws = await ruleWorkspace('nodes');
  ws.env.TZ = 'UTC';
  const { status, stdout } = await ws.cli('rule', 'rollback', 'auditor');
  expect(status).toBe(0);
  expect(stdout).toContain(`### Rule Group: brg-a
Current: v3 [quality] P40: Flag differences over 20%. (active=true)
      2026-04-15 09:00 · correction · supersedes v2
  v2: Flag differences over 2%. (superseded 2026-04-15 09:00)`);
  expect(stdout).toContain('(active=false)\n      removed at an unknown time');
  const { versions } = (await ws.cli('rule', 'history', 'Auditor', '--group', 'BRG-A', '--json')).json();
  expect(versions.map(({ id, current }) => [id, current])).toEqual([
    ['1', false],
    ['2', false],
    ['3', true],
  ]);
  const { rules } = (await ws.cli('rule', 'history', 'auditor', '--at', day(10), '--json')).json();
  expect(rules.map(({ group, since }) => [group, since])).toEqual([
    ['brg-c', 'added'],
    ['brg-a', 'changed'],
    ['brg-b', 'unknown'],
  ]);
  expect((await ws.cli('rule', 'diff', 'auditor', 'brg-a', '1', 'v2', '--json')).json().changed).toEqual([
    'priority',
    'text',
  ]);
});

it('adds, edits, rolls back, removes, revives and undoes', async () => {
  const ws = await ruleWorkspace('built-in', []);
  const long = `Say ${'very '.repeat(90)}little.`;
  const added = await ws.cli('rule', 'add', 'auditor', long, '--category', 'Communication', '--priority', '70', '--ci');
  const { group } = added.json().details.rows[0];
  await ws.cli('rule', 'edit', 'auditor', group, 'Say it all.', '--yes');
  const { stdout } = await ws.cli('rule', 'rollback', 'auditor', '1', '--yes');
  expect(stdout).toContain(`+ v3 [communication] P70: ${long} (content of v1)`);
  expect(stdout).toContain(`Rolled back rule group '${group}' to v1 content (stored as v3). behavior.md updated.`);
  await ws.cli('rule', 'remove', 'auditor', group, '--yes');
  expect(ws.listed()).toEqual([]);
  await ws.cli('rule', 'rollback', 'auditor', '2', '--yes');
  expect(ws.listed()).toEqual(['Say it all.']);
  expect((await ws.cli('undo', '--yes')).status).toBe(0);
  expect((await ws.cli('rule', 'list', '--json')).json().scopes[0]).toEqual({ name: 'auditor', active: 0, removed: 1 });

  const other = await ruleWorkspace('built-in', []);
  other.write({ 'rules.json': (await ws.cli('rule', 'export')).stdout });
  expect((await other.cli('rule', 'import', 'rules.json', '--yes')).status).toBe(0);
  expect(other.records()).toEqual(ws.records());
});

it('refuses what is wrong, names the cause, and changes nothing', async () => {
  const ws = await ruleWorkspace();
  const before = [ws.state(), ws.records()];
  const cases = [
    [['rollback', 'auditor', '9'], 1, "Version 9 not found for rule group in scope 'auditor'."],
    [['rollback', 'auditor', '1'], 1, '3 rule groups have a version 1: brg-c, brg-a, brg-b'],
    [['rollback', 'auditor', '3'], 1, 'already has this content'],
    [['rollback', 'auditor', '0'], 2, 'positive integer'],
    [['rollback', 'auditor', '1.5'], 2, 'positive integer'],
    [['rollback', '../auditor', '1'], 1, 'does not exist'],
    [['rollback', 'auditor', 'all:soon'], 2, 'cannot be read as a date'],
    [['rollback', 'auditor', `all:${day(10)}`, '--was-active', 'brg-a'], 1, 'nothing to decide'],
    [['remove', 'auditor', 'brg-g'], 1, "no rule group 'brg-g'"],
    [['edit', 'auditor', 'brg-a'], 2, 'is missing'],
    [['add', 'auditor', 'x'.repeat(501)], 2, '1 to 500 characters'],
    [['add', 'auditor', 'x\u001b[2J'], 2, 'control characters'],
    [['add', 'auditor', 'x', '--priority', 'high'], 2, 'from 1 to 100'],
    [['add', 'auditor', 'x', '--category', 'misc'], 2, 'not a category'],
    [['add', 'auditor', 'x', '--store', 'cloud'], 2, 'not a rule store'],
    [['import', 'missing.json'], 1, 'cannot be read'],
  ];
  for (const [args, code, words] of cases) {
    const result = await ws.cli('rule', ...args, '--ci');
    expect([result.status, result.json().error.message], args.join(' ')).toEqual([
      code,
      expect.stringContaining(words),
    ]);
  }
  expect((await ws.cli('rule', 'rollback', 'auditor', '2')).status).toBe(1);
  expect([ws.state(), ws.records()]).toEqual(before);
});

it('shows how a time was read, and asks in a terminal about a removal that has none', async () => {
  const ws = await ruleWorkspace('memories');
  ws.env.TZ = 'America/New_York';
  const { stdout } = await ws.cli('rule', 'rollback', 'auditor', 'all:10', 'April', '2026', '--dry-run');
  expect(stdout).toContain('As of 2026-04-10 00:00:00 -04:00, read as local time (America/New_York).');
  expect(stdout).toContain('1 restored, 1 deactivated, 0 unchanged, 1 undecided');
  const { status } = await inTerminal(ws, ['rule', 'rollback', 'auditor', 'all:2026-04-10'], ['y\n', 'y\n']);
  expect([status, ws.active()]).toEqual([0, ['Flag differences over 2%.', 'Reply in a table.']]);
});

it('asks about an undated removal where nothing else differs', async () => {
  const ws = await ruleWorkspace();
  const args = ['rule', 'rollback', 'auditor', 'all:2026-04-20', '-y'];
  const { status, stdout, stderr } = await ws.cli(...args, '--dry-run');
  expect([status, stdout + stderr]).toEqual([
    1,
    expect.stringMatching(/Undecided +brg-b.*Was brg-b still active then/s),
  ]);
  expect(stdout + stderr).not.toContain('Nothing would change');
  expect((await ws.cli(...args, '--was-removed', 'brg-b')).stderr).toContain('Nothing would change');
  expect((await ws.cli(...args, '--was-active', 'brg-b')).stdout).toContain('1 restored');
  await ws.rule('add', { text: 'New.' });
  expect((await ws.cli('undo', '-y')).stdout).toContain('is no longer active.');
});
