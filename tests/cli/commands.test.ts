import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it } from 'vitest';
import { CLI, workspace } from '../support/workspace';

const FILE = '.claude/skills/a/SKILL.md';

async function threeVersions() {
  const ws = await workspace({ git: false });
  ws.compass('a', ['one', 'two', 'three']);
  ws.write({ [FILE]: 'three' });
  return ws;
}

/** Runs the command line in a real pseudo-terminal, typing each answer once its prompt has appeared. */
async function inTerminal(ws, args, answers) {
  const command = [process.execPath, CLI, ...args];
  const script =
    process.platform === 'darwin'
      ? ['-q', '/dev/null', ...command]
      : ['-qec', command.map((word) => `'${word}'`).join(' '), '/dev/null'];
  const child = spawn('script', script, { cwd: ws.root, env: ws.env });
  let [output, answered] = ['', 0];
  child.stdout.on('data', (chunk) => {
    output += chunk;
    if (output.match(/\(e\.g\. \d+\): |\[y\/N\] /g)?.length > answered) child.stdin.write(answers[answered++] ?? '');
  });
  const [status] = await once(child, 'close');
  return { status, output };
}

it('prints the JSON of the public contract', async () => {
  const ws = await threeVersions();
  expect((await ws.cli('skill', 'list', '--json')).json()).toMatchObject({ skills: [{ name: 'a', score: 70 }] });
  expect((await ws.cli('skill', 'rollback', 'a', '--to', '1.0.0', '--ci', '--reason', '--why')).json()).toMatchObject({
    outcome: 'done',
    from: '1.0.0-evo.2',
    to: '1.0.0',
  });
  expect((await ws.cli('--json', '-C', '.claude', 'skill', 'history', 'a')).json().versions).toMatchObject([
    { id: '1.0.0', current: true },
    { id: '1.0.0-evo.1', current: false },
    { id: '1.0.0-evo.2', current: false },
  ]);
  expect((await ws.cli('undo', '--internal')).status).toBe(0);
  expect((await ws.cli('audit', 'list', '--json')).json().entries).toMatchObject([
    { action: 'undo', actor: 'Test User', reason: null, outcome: 'done' },
    { action: 'skill.rollback', actor: 'Test User', reason: '--why', outcome: 'done', channel: 'cli' },
  ]);
  expect(await ws.cli('audit', 'verify')).toMatchObject({ status: 0, stdout: expect.stringContaining('2 entries') });
  expect(ws.read(FILE)).toBe('three');
});

it('names each reason why there is nothing to roll back to', async () => {
  const ws = await threeVersions();
  ws.write({
    'skills/none/SKILL.md': 'none',
    'skills/single/SKILL.md': 'single',
    [FILE]: 'by hand',
    '.skill-compass/a/snapshots/1.0.0.md': null,
  });
  ws.compass('single', ['single']);
  const rollback = (...args) => ws.cli('skill', 'rollback', ...args, '--yes');
  expect(await rollback('none')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("No version history for 'none'."),
  });
  expect(await rollback('single')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Only one version exists. Nothing to rollback to.'),
  });
  const missing = await rollback('a', '--to', '1.0.0');
  expect(missing.stderr).toContain('Snapshot missing for version 1.0.0. Cannot rollback.');
  expect(missing.stderr).toContain('Snapshot missing. The version record exists but the file was not preserved.');
  const { stdout } = await rollback('a', '--to', '1.0.0-evo.1');
  expect(stdout).toContain('Current file has untracked modifications. Snapshot saved before rollback.');
  expect(stdout).toContain('✓ Rolled back a to version 1.0.0-evo.1. Previous version preserved in history.');
  expect((await ws.cli('skill', 'history', 'a')).stdout).toMatch(
    /Version History: a\n# +Version +Score +Verdict +Trigger.*\n1 .*\n2 +1\.0\.0-evo\.1 +55 +CAUTION .*← current/,
  );
});

it.each([
  [['skill', 'rollback', 'a', '--to', '1.0.0'], 1, 'confirmation-required'],
  [['skill', 'rollback', 'a', '--to', '7', '--yes'], 1, 'version-not-found'],
  [['skill', 'history', 'nobody'], 1, 'skill-not-found'],
  [['undo', '--yes'], 1, 'nothing-to-undo'],
  [['undo', 'ffffffff', '--yes'], 1, 'operation-not-found'],
  [['recover', '--back', '--yes'], 1, 'nothing-to-recover'],
  [['-C', 'nowhere', 'skill', 'list'], 1, 'not-a-folder'],
  [['skill', 'rollback', 'a', '--yes'], 2, 'version-required'],
  [['skill', 'rollback'], 2, 'usage-missing'],
  [['skill', 'frobnicate'], 2, 'usage-unknown'],
  [['skill'], 2, 'usage-no-command'],
  [['recover', '--back', '--finish'], 2, 'usage-conflict'],
  [['serve', '--port', 'abc'], 2, 'bad-port'],
])('refuses %j with exit code %i and changes nothing', async (args, status, code) => {
  const ws = await threeVersions();
  const before = ws.state();
  const run = await ws.cli(...args, '--json');
  expect([run.status, run.json()]).toEqual([
    status,
    { error: { code, message: expect.stringMatching(/^[^{]+$/), hint: expect.toBeOneOf([null, expect.any(String)]) } },
  ]);
  expect(ws.state()).toEqual(before);
});

it('changes and records nothing in a dry run', async () => {
  const ws = await threeVersions();
  const before = ws.state();
  const run = await ws.cli('skill', 'rollback', 'a', '--to', 'current~1', '--dry-run', '--json');
  expect(run.json()).toMatchObject({
    outcome: 'dry-run',
    to: '1.0.0-evo.1',
    files: [{ name: 'SKILL.md', added: 1, removed: 1 }],
  });
  expect([ws.state(), ws.entries()]).toEqual([before, []]);
});

it('asks for a row number in a terminal, again on bad input, and then for consent', async () => {
  const ws = await threeVersions();
  const { status, output } = await inTerminal(ws, ['skill', 'rollback', 'a'], ['1.0.0\r', '9\r', '3\r', '2\r', 'y\r']);
  expect(output.match(/Enter a number from 1 to 3/g)).toHaveLength(2);
  expect(output).toContain('Nothing would change');
  expect([status, ws.read(FILE)]).toEqual([0, 'two']);
});

it.each([[['1\r', '\r']], [['q\r']], [['\x04']], [['\x03']]])(
  'changes nothing when the answers are %j',
  async (answers) => {
    const ws = await threeVersions();
    expect([(await inTerminal(ws, ['skill', 'rollback', 'a'], answers)).status, ws.read(FILE)]).toEqual([1, 'three']);
  },
);

it.each([
  ['--finish', 'one'],
  ['--back', 'three'],
])('recovers with %s', async (flag, text) => {
  const ws = await threeVersions();
  ws.crash((await ws.planRollback('a', '1.0.0')).id, 1);
  expect((await ws.cli('skill', 'snapshot', 'a', '--ci')).json().error.code).toBe('interrupted');
  expect((await ws.cli('recover')).status).toBe(2);
  expect([(await ws.cli('recover', flag, '--yes')).status, ws.read(FILE)]).toEqual([0, text]);
});

it('hides deleted skills unless asked, and lists personal ones', async () => {
  const ws = await threeVersions();
  ws.write({ '.claude': null, '../home/.claude/skills/mine/SKILL.md': 'mine' });
  const names = async (...flags) =>
    (await ws.cli('skill', 'list', '--json', ...flags)).json().skills.map((skill) => skill.name);
  expect([await names(), await names('--deleted')]).toEqual([['mine'], ['mine', 'a']]);
});

it('settles a disputed manifest and an outside link on request', async () => {
  const ws = await threeVersions();
  ws.write({
    [FILE]: 'edited',
    'skills/a/SKILL.md': 'namesake',
    '../outside/SKILL.md': 'out',
    'skills/out': { link: '../../outside' },
  });
  expect((await ws.cli('skill', 'claim', 'skills/a', '--yes')).status).toBe(0);
  expect((await ws.cli('skill', 'follow', 'out', '--yes')).status).toBe(0);
  expect([(await ws.ids('skills/a')).length, (await ws.history('out')).skill.path]).toEqual([3, '../outside']);
});

it("shows control characters in users' text instead of sending them to the terminal", async () => {
  const ws = await workspace();
  ws.commit({ 'skills/\x1b[2Jx/SKILL.md': 'one' }, 'Title \x1b]0;owned\x07 \u009b');
  for (const args of [
    ['skill', 'list'],
    ['skill', 'history', '\x1b[2Jx'],
    ['skill', 'history', '\x1b[2Jx', '--json'],
  ]) {
    const { stdout, stderr } = await ws.cli(...args);
    expect(stdout).toContain('\\u001b');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});
