import { expect, it } from 'vitest';
import { personalProject } from '@/lib/projects/registry';
import { listSkills } from '@/lib/skills/list';
import { capturing, DIR, FILE, pdf } from './support';

const names = (files) => files.map((file) => file.name).sort();

it('finds every kind of instruction file, ignored or not, and nothing else', async () => {
  const ws = await capturing();
  const found = [
    'CLAUDE.md',
    'CLAUDE.local.md',
    'GEMINI.md',
    'packages/api/agents.md',
    '.claude/agents/review/strict.md',
    '.claude/commands/ship.md',
    '.claude/rules/tests.md',
    '.claude/agents/custom/scribe/behavior.md',
    'plugins/kit/agents/a.md',
    'plugins/kit/commands/b.md',
    '.cursor/rules/style.mdc',
    '.github/copilot-instructions.md',
    'vendor/tracked/AGENTS.md',
  ];
  const others = [
    'README.md',
    'node_modules/x/CLAUDE.md',
    '.claude/agents/notes.txt',
    `${DIR}/AGENTS.md`,
    'docs/behavior.md',
  ];
  ws.commit({
    '.gitignore': '.claude/\nCLAUDE.local.md\nnode_modules/\n',
    [FILE]: pdf('One'),
    ...Object.fromEntries([...found, ...others].map((name) => [name, name])),
  });
  ws.write({
    [`${ws.home}/.claude/CLAUDE.md`]: 'Mine',
    [`${ws.home}/.codex/AGENTS.md`]: 'Mine',
    [`${ws.home}/.claude/agents/a.md`]: 'Mine',
    [`${ws.home}/notes/CLAUDE.md`]: 'No',
  });
  expect(names(await ws.files())).toEqual(found.sort());
  expect(names(await ws.files(personalProject(ws.ctx)))).toEqual([
    '.claude/CLAUDE.md',
    '.claude/agents/a.md',
    '.codex/AGENTS.md',
  ]);
});

it('rolls a file back byte for byte, writes nothing beside it, and undoes that', async () => {
  const ws = await capturing();
  const old = ws.commit({ 'CLAUDE.md': '\uFEFFSee [the guide](guide.md).\r\n', 'guide.md': 'Old\n' });
  ws.commit({ 'guide.md': 'New\n' }, 'Only the guide');
  ws.commit({ 'CLAUDE.md': 'Shorter.\n' });
  ws.write({ 'CLAUDE.md': 'Typed by hand.\n' });
  const before = ws.state();
  expect((await ws.fileTimeline('claude.md')).versions).toHaveLength(2);
  await ws.confirm(await ws.planFile('CLAUDE.md', old), 'why');
  expect([ws.read('CLAUDE.md'), ws.read('guide.md')]).toEqual(['\uFEFFSee [the guide](guide.md).\r\n', 'New\n']);
  expect(Object.keys(ws.state())).toEqual(Object.keys(before));
  expect(ws.entries()[0]).toMatchObject({
    action: 'file.rollback',
    subject: { kind: 'file', name: 'CLAUDE.md' },
    to: old,
  });
  await ws.undo();
  expect(ws.state()).toEqual(before);
});

it('gives a file and a link to it one history, from before the link was made too', async () => {
  const ws = await capturing();
  const first = ws.commit({ 'CLAUDE.md': 'One\n' });
  ws.commit({ 'AGENTS.md': 'Two\n', 'CLAUDE.md': { link: 'AGENTS.md' } });
  ws.commit({ 'AGENTS.md': 'Three\n' });
  expect(await ws.files()).toMatchObject([{ name: 'AGENTS.md', links: ['CLAUDE.md'] }]);
  expect((await ws.fileTimeline('CLAUDE.md')).versions).toHaveLength(3);
  await ws.confirm(await ws.planFile('CLAUDE.md', first));
  expect([ws.state()['CLAUDE.md'], ws.read('AGENTS.md')]).toEqual(['link AGENTS.md', 'One\n']);
});

it('keeps a history through a rename, and restores a deleted file that git never had', async () => {
  const ws = await capturing();
  await ws.edit({ '.claude/agents/a.md': 'One\n' });
  ws.move('.claude/agents/a.md', '.claude/agents/b.md');
  await ws.edit({ '.claude/agents/b.md': 'Two\n' });
  await ws.edit({ '.claude': null });
  const { versions, skill } = await ws.fileTimeline('b.md');
  expect([versions.length, skill.deleted]).toEqual([2, true]);
  await ws.confirm(await ws.planFile('b.md', versions[0].id));
  expect(Object.keys(ws.state('.claude/agents'))).toEqual(['./', 'b.md']);
  expect(ws.read('.claude/agents/b.md')).toBe('One\n');
});

it('follows no link out of a cloned project, nor to its secrets', async () => {
  const ws = await capturing();
  await ws.edit({
    '../private.md': 'Private',
    '.env': 'KEY=1',
    'CLAUDE.md': { link: '../private.md' },
    'AGENTS.md': { link: '.env' },
    '.claude/agents': { link: '../..' },
  });
  const { skills, links } = await listSkills(ws.ctx, ws.project, 'file');
  expect([skills, links.map((link) => link.path).sort()]).toEqual([[], ['.claude/agents', 'CLAUDE.md']]);
});

it('lists, shows and rolls back on the command line', async () => {
  const ws = await capturing();
  const old = ws.commit({ 'CLAUDE.md': 'One\n', 'api/CLAUDE.md': 'Other\n' });
  ws.commit({ 'CLAUDE.md': 'Two\n' });
  expect(names((await ws.cli('file', 'list', '--json')).json().files)).toEqual(['CLAUDE.md', 'api/CLAUDE.md']);
  expect((await ws.cli('file', 'good', 'CLAUDE.md', old, '--reason', 'Worked', '--yes')).status).toBe(0);
  expect((await ws.cli('file', 'history', 'CLAUDE.md', '--json')).json().versions).toMatchObject([
    { id: old, good: { note: 'Worked' } },
    { current: true, good: null },
  ]);
  expect((await ws.cli('file', 'rollback', 'CLAUDE.md', '--to', 'current~1', '--yes')).status).toBe(0);
  expect([ws.read('CLAUDE.md'), ws.read('api/CLAUDE.md')]).toEqual(['One\n', 'Other\n']);
  expect((await ws.cli('file', 'history', 'NOPE.md', '--json')).json().error.code).toBe('instructions-not-found');
});

it('steps back from an edit to what a rollback had left, and keeps a mark through a rename', async () => {
  const ws = await capturing();
  for (const text of ['Good', 'Bad']) await ws.edit({ '.claude/agents/a.md': text });
  await ws.confirm(await ws.planFile('a.md', 'current~1'));
  await ws.edit();
  expect((await ws.fileTimeline('a.md')).versions).toHaveLength(2);
  await ws.edit({ '.claude/agents/a.md': 'Next' });
  await ws.confirm(await ws.planFile('a.md', 'current~1'));
  expect(ws.read('.claude/agents/a.md')).toBe('Good');

  await ws.run({ kind: 'version.mark', skill: (await ws.files())[0].id, version: 'current' });
  await ws.edit();
  const before = (await ws.fileTimeline('a.md')).versions;
  ws.move('.claude/agents/a.md', '.claude/agents/b.md');
  await ws.edit();
  expect((await ws.fileTimeline('b.md')).versions).toEqual(before);
  expect(before.find((version) => version.current).good).not.toBeNull();
});

it('takes the agents and commands of a plugin at any place, and no other folder of those names', async () => {
  const ws = await capturing();
  ws.commit({
    '.claude-plugin/plugin.json': '{}',
    'plugins/old/agents/moved.md': 'Be kind.',
    'commands/ship.md': 'Ship it.',
    'docs/agents/about.md': 'A page.',
    'skills/a/SKILL.md': '---\nname: a\n---\n',
  });
  ws.git('mv', 'plugins/old/agents', 'agents');
  ws.commit();
  expect((await ws.files()).map(({ name, deleted, agents }) => [name, deleted, agents]).sort()).toEqual([
    ['agents/moved.md', false, ['Claude Code']],
    ['commands/ship.md', false, ['Claude Code']],
  ]);
  expect((await ws.list()).skills[0].agents).toContain('Claude Code');
  ws.write({ 'commands/ship.md': 'Ship it now.' });
  ws.agent('PostToolUse', 'commands/ship.md');
  expect((await ws.fileTimeline('commands/ship.md')).versions.at(-1).origin).toBe('agent');
});
