import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { hookStatus } from '@/lib/capture/hook-settings';
import { listProjects, personalProject } from '@/lib/projects/registry';
import { blockers } from '../support/repository';
import { capturing, DIR, FILE, pdf } from './support';

const SETTINGS = '.claude/settings.local.json';
const SILENT = { status: 0, stdout: '', stderr: '' };

it('saves a skill and an instruction file before and after an edit, with no server', async () => {
  const ws = await capturing();
  const mine = `${ws.home}/.claude/CLAUDE.md`;
  ws.write({ [FILE]: pdf('One'), [`${DIR}/run.sh`]: 'one', [mine]: 'One' });
  for (const file of [`${DIR}/run.sh`, mine]) {
    expect(ws.agent('PreToolUse', file)).toEqual(SILENT);
    ws.write({ [file]: 'two' });
    expect(ws.agent('PostToolUse', file)).toEqual(SILENT);
  }
  expect(await ws.origins('pdf')).toEqual(['found', 'agent']);
  expect((await ws.fileTimeline('.claude/CLAUDE.md', personalProject(ws.ctx))).versions).toHaveLength(2);
  expect(listProjects(ws.ctx)).toHaveLength(2);
  await ws.rollback('pdf', 'current~1');
  expect(ws.read(`${DIR}/run.sh`)).toBe('one');
});

it('never fails the agent, whatever it is given and whatever is broken', async () => {
  const ws = await capturing();
  ws.write({ [FILE]: pdf('One'), 'src/a.js': '' });
  const odd = [
    '',
    'not json',
    'null',
    '{"hook_event_name":"PreToolUse","tool_input":{"file_path":7}}',
    '{"hook_event_name":"UserPromptSubmit","cwd":"/nowhere/at/all"}',
  ];
  for (const input of odd) expect(ws.agent('', '', input)).toMatchObject({ status: 0, stdout: '' });
  ws.env.BACKSTEP_HOME = ws.at('src/a.js');
  expect(ws.agent('PostToolUse', 'src/a.js')).toEqual(SILENT);
  expect(ws.agent('PostToolUse', FILE)).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('src/a.js'),
  });
});

it('saves the work tree at a prompt, without secrets and touching nothing, and brings it back whole', async () => {
  const ws = await capturing();
  ws.commit({ 'a.js': 'a\n', 'b.js': 'b\n', 'gone.js': 'gone\n', '.gitignore': 'db.sqlite\n' });
  ws.write({
    'a.js': 'edited\n',
    'gone.js': null,
    'new/idea.sh': { content: 'idea\n', mode: 0o755 },
    '.env': 'KEY=1\n',
    'db.sqlite': 'data',
  });
  ws.git('add', 'a.js');
  const { refs: _, ...before } = ws.everything();
  expect([ws.agent('UserPromptSubmit'), ws.agent('UserPromptSubmit')]).toEqual([SILENT, SILENT]);
  expect(ws.everything()).toMatchObject(before);
  const { workTrees } = await ws.overview();
  expect(workTrees).toMatchObject([{ base: ws.head(), changed: 3 }]);
  expect(ws.tracked(workTrees[0].commit)).toEqual(['.gitignore', 'a.js', 'b.js', 'new/idea.sh']);

  ws.git('reset', '-q', '--hard');
  ws.write({ new: null, 'b.js': 'wrecked\n' });
  ws.git('commit', '-q', '-a', '-m', 'Wreck');
  ws.write({ 'junk.txt': 'junk\n', '.env': 'KEY=2\n', '.gitignore': 'dist\n' });
  ws.git('gc', '-q', '--prune=now');
  const [wrecked, head] = [ws.state(), ws.head()];
  await ws.run({ kind: 'work.restore', workTree: workTrees[0].id });
  expect(ws.state()).toEqual({ ...before.files, '.env': wrecked['.env'] });
  expect(ws.head()).toBe(head);
  expect(blockers(await ws.plan({ kind: 'work.restore', workTree: workTrees[0].id }))).toEqual(['already-there']);
  await ws.undo();
  expect(ws.state()).toEqual(wrecked);

  expect((await ws.cli('checkpoint', 'list')).stdout).toContain(workTrees[0].name);
  expect((await ws.cli('checkpoint', 'work-tree', workTrees[0].name, 'new', '--yes')).status).toBe(0);
  expect(ws.state()).toEqual({ ...wrecked, 'new/': 'folder', 'new/idea.sh': before.files['new/idea.sh'] });
});

it('saves no work tree past 5,000 uncommitted files, says so, and still captures skills', async () => {
  const ws = await capturing();
  ws.commit({ [FILE]: pdf('One') });
  const data = Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`data/${at}`, '']));
  ws.write({ ...data, [FILE]: pdf('Two'), 'node_modules/a/index.js': '' });
  const objects = ws.git('count-objects');
  expect(ws.agent('UserPromptSubmit')).toEqual({
    ...SILENT,
    stderr: expect.stringContaining('5,001 uncommitted files are over the limit of 5,000'),
  });
  expect(await ws.origins('pdf')).toEqual(['git', 'found']);
  expect(ws.git('count-objects')).toBe(objects);

  ws.write({ 'data/0': null });
  expect(ws.agent('UserPromptSubmit')).toEqual(SILENT);
  expect((await ws.overview()).workTrees).toMatchObject([{ changed: 5000 }]);
});

it.each([
  ['no file', null],
  [
    'a file with other hooks',
    '\uFEFF{\r\n\t"big": 12345678901234567890,\r\n\t"hooks": {\r\n\t\t"PostToolUse": [\r\n\t\t\t{\r\n\t\t\t\t"matcher": "Edit",\r\n\t\t\t\t"hooks": []\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}\r\n',
  ],
  [
    'a file with compact hooks',
    '{\n  "hooks": { "PostToolUse": [{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "fmt" }] }] },\n  "a": [1,  2]\n}\n',
  ],
  ['a file whose last line is compact', '{\n    "permissions": {"allow": ["Read", "Edit"]}\n}'],
  ['a file that has the key twice', '{"hooks":{"Stop":[]},"hooks":{"PostToolUse":[ {} ]}}'],
  ['a file with no hooks', '{\n  "model": "opus"\n}\n'],
])('installs into %s a command that works, and takes out only that', async (_, text) => {
  const ws = await capturing();
  ws.write({ [SETTINGS]: text });
  await ws.run({ kind: 'hook.install' });
  const { hooks } = JSON.parse(ws.read(SETTINGS).trim());
  expect(Object.keys(hooks).sort()).toEqual(['PostToolUse', 'PreToolUse', 'UserPromptSubmit']);
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${hooks.PreToolUse[0].hooks[0].command}`], {
    encoding: 'utf8',
  })
    .trim()
    .split('\n');
  expect([words[0], fs.existsSync(words[1]), words[2]]).toEqual([process.execPath, true, 'hook']);
  expect(blockers(await ws.plan({ kind: 'hook.install' }))).toEqual(['hook-installed']);

  ws.ctx.launcher = "'/moved/node' '/moved/bin/backstep.js'";
  expect(hookStatus(ws.ctx, ws.project)).toBe('outdated');
  await ws.run({ kind: 'hook.install' });
  expect(ws.read(SETTINGS).match(/backstep\.js/g)).toHaveLength(3);
  await ws.run({ kind: 'hook.uninstall' });
  if (text) expect(ws.read(SETTINGS)).toBe(text);
  else expect(ws.json(SETTINGS)).toEqual({});
});

it('keeps a settings file that it creates out of commits, with one line however often it does', async () => {
  const ws = await capturing();
  ws.write({ '.git/info/exclude': 'mine' });
  await ws.run({ kind: 'hook.install' });
  await ws.undo();
  await ws.run({ kind: 'hook.install' });
  expect([ws.exists(SETTINGS), ws.status()]).toEqual([true, '']);
  expect(ws.read('.git/info/exclude')).toBe(`mine\n**/${SETTINGS}\n`);
});

it('takes its command out of a group that has others, and fills in a list that is null', async () => {
  const ws = await capturing();
  const group = (...hooks) =>
    `{\n  "hooks": {"PreToolUse": [{"hooks": [${hooks.join(',  ')}]}], "PostToolUse": null}\n}`;
  const [ours, theirs] = ['{"command": "backstep hook"}', '{ "command":"fmt", "timeout": 1.0 }'];
  ws.write({ [SETTINGS]: group(ours, theirs, ours) });
  await ws.run({ kind: 'hook.uninstall' });
  expect(ws.read(SETTINGS)).toBe(group(theirs));
  await ws.run({ kind: 'hook.install' });
  expect(hookStatus(ws.ctx, ws.project)).toBe('installed');
});

it('writes through a link to dotfiles, keeps a later edit on undo, and refuses what it cannot read', async () => {
  const ws = await capturing();
  const [link, real] = [`${ws.home}/.claude/settings.json`, `${ws.home}/dotfiles/claude.json`];
  ws.write({ [real]: '{"a":1}', [link]: { link: real } });
  expect((await ws.cli('hook', 'install', '--user', '--yes')).status).toBe(0);
  ws.write({ [real]: JSON.stringify({ ...ws.json(real), later: true }) });
  await ws.undo();
  expect([ws.json(link), fs.lstatSync(link).isSymbolicLink()]).toEqual([{ a: 1, later: true }, true]);

  for (const broken of ['{"a": ', '[]', '{"hooks": {"PreToolUse": {}}}']) {
    ws.write({ [SETTINGS]: broken });
    await expect(ws.plan({ kind: 'hook.install' })).rejects.toMatchObject({ code: 'settings-unreadable' });
  }
  ws.write({ [SETTINGS]: { link: real } });
  await expect(ws.plan({ kind: 'hook.install' })).rejects.toMatchObject({ code: 'in-the-way' });
});
