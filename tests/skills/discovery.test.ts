import { expect, it } from 'vitest';
import { personalProject } from '@/lib/projects/registry';
import { listSkills } from '@/lib/skills/list';
import { claimManifest } from '@/lib/skills/manifest/owners';
import { skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const paths = ({ skills }) => skills.map((skill) => skill.path).sort();

it("finds skills in every agent's folder, wherever git tracks one, and beside a store", async () => {
  const ws = await workspace();
  const tracked = ['plugins/p/skills/a', 'vendor/a/b/c/d/e/f/g/deep'];
  const ignored = [
    '.claude/skills/b',
    '.codex/skills/c',
    '.github/skills/d',
    'packages/web/.claude/skills/e',
    '.cursor/skills/.curated/f',
  ];
  const files = (folders) => Object.fromEntries(folders.map((folder) => [`${folder}/SKILL.md`, folder]));
  ws.commit({ ...files(tracked), '.gitignore': '.*/\nloose/\n' });
  ws.write(
    files([...ignored, 'loose/g', 'node_modules/x/skills/no', 'dist/skills/no', '.claude/worktrees/w/skills/no']),
  );
  ws.compass('g', ['loose/g'], { folder: 'loose/g/.skill-compass/g' });
  const list = await ws.list();
  expect(paths(list)).toEqual([...tracked, ...ignored, 'loose/g'].sort());
  expect(Object.fromEntries(list.skills.map((skill) => [skill.name, skill.agents]))).toMatchObject({
    a: [],
    b: ['Claude Code', 'Cursor', 'Copilot', 'opencode'],
    c: ['Codex', 'Cursor'],
    d: ['Copilot'],
    f: ['Cursor'],
  });
  expect(await ws.ids('g')).toEqual(['1.0.0']);
});

it("covers the agents' folders under home as Personal, and nothing else there", async () => {
  const ws = await workspace();
  ws.write({
    '../home/.claude/skills/a/SKILL.md': 'old',
    '../home/.codeium/windsurf/skills/b/SKILL.md': 'b',
    '../home/code/skills/c/SKILL.md': 'c',
  });
  expect(paths(await listSkills(ws.ctx, personalProject(ws.ctx)))).toEqual([
    '.claude/skills/a',
    '.codeium/windsurf/skills/b',
  ]);
  await ws.snapshot('a');
  ws.write({ '../home/.claude/skills/a/SKILL.md': 'new' });
  await ws.rollback('a', '1.0.0');
  expect(ws.read('../home/.claude/skills/a/SKILL.md')).toBe('old');
  expect(ws.json('../home/.skill-compass/a/manifest.json').current_version).toBe('1.0.0');
  expect([ws.entries().length, ws.entries('personal').length]).toEqual([0, 2]);
});

it('lists the latest change first, by commit date unless there are edits since', async () => {
  const ws = await workspace();
  for (const name of ['edited', 'old', 'new']) ws.commit({ [`skills/${name}/SKILL.md`]: name });
  ws.write({ 'skills/edited/extra.md': 'more', 'skills/old/SKILL.md': 'old' });
  expect((await ws.list()).skills.map((skill) => [skill.name, skill.author])).toEqual([
    ['edited', null],
    ['new', 'Test User'],
    ['old', 'Test User'],
  ]);
});

it('says so when the scan reaches its bound', async () => {
  const ws = await workspace();
  ws.commit({ 'z/z/skill/SKILL.md': 'tracked' });
  ws.write({
    '.claude/skills/a/SKILL.md': 'a',
    ...Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`data/${at}/f`, ''])),
  });
  const list = await ws.list();
  expect(paths(list)).toEqual(['.claude/skills/a', 'z/z/skill']);
  expect(codes(list.problems)).toEqual(['scan-cut-short']);
});

it('still lists skills when the repository is broken', async () => {
  const ws = await workspace({ git: false });
  ws.write({ '.git': 'gitdir: /nowhere', 'skills/a/SKILL.md': 'a' });
  const list = await ws.list();
  expect([paths(list), codes(list.problems)]).toEqual([['skills/a'], ['git-failed']]);
});

it('takes a folder name, a declared name or a path, and refuses an ambiguous one with the list', async () => {
  const ws = await workspace();
  ws.write({ 'a/pdf/SKILL.md': skillText('pdf-a', 'A'), 'b/pdf/SKILL.md': skillText('pdf-b', 'B') });
  await expect(ws.history('pdf')).rejects.toMatchObject({ code: 'skill-ambiguous', params: { paths: 'a/pdf, b/pdf' } });
  for (const name of ['pdf-b', 'PDF-B', 'b/pdf/', ws.at('b/pdf/SKILL.md')])
    expect((await ws.history(name)).skill.path).toBe('b/pdf');
  await expect(ws.history('nothing')).rejects.toMatchObject({ code: 'skill-not-found' });
});

it('assigns a manifest with two possible owners by content, and remembers it', async () => {
  const ws = await workspace();
  ws.write({ 'a/pdf/SKILL.md': 'other', 'b/pdf/SKILL.md': 'two' });
  ws.compass('pdf', ['one', 'two']);
  expect([await ws.ids('a/pdf'), await ws.ids('b/pdf')]).toEqual([[], ['1.0.0', '1.0.0-evo.1']]);
  ws.write({ 'b/pdf/SKILL.md': 'edited' });
  expect(await ws.timeline('b/pdf')).toMatchObject({ disputed: [], versions: { length: 2 } });
});

it('asks whose a manifest is when content cannot tell', async () => {
  const ws = await workspace();
  ws.write({ 'a/pdf/SKILL.md': 'this', 'b/pdf/SKILL.md': 'that' });
  ws.compass('pdf', ['one', 'two']);
  expect(await ws.timeline('a/pdf')).toMatchObject({ disputed: ['.skill-compass/pdf'], versions: [] });
  claimManifest(ws.ctx, ws.project, (await ws.history('a/pdf')).skill, '.skill-compass/pdf');
  expect([await ws.ids('a/pdf'), (await ws.timeline('b/pdf')).disputed]).toEqual([['1.0.0', '1.0.0-evo.1'], []]);
});

it('lists a manifest whose skill is gone as deleted, and restores it', async () => {
  const ws = await workspace({ git: false });
  ws.compass('weak', ['text'], { entry: () => ({ overall_score: null, verdict: null }) });
  ws.write({ '.skill-compass/only-a-log/audit.jsonl': '' });
  expect((await ws.list()).skills).toMatchObject([{ name: 'weak', deleted: true, score: null }]);
  await ws.rollback('weak', '1.0.0');
  expect(ws.read('.claude/skills/weak/SKILL.md')).toBe('text');
  expect((await ws.list()).skills).toMatchObject([{ name: 'weak', deleted: false, version: '1.0.0' }]);
});

it.each([
  ['NFD', 'NFC'],
  ['NFC', 'NFD'],
])('finds a folder saved in %s by a name or a path typed in %s', async (saved, typed) => {
  const ws = await workspace();
  const folder = '.claude/skills/résumé-ガイド';
  ws.write({ [`${folder.normalize(saved)}/SKILL.md`]: skillText('cv', 'One') });
  for (const name of ['résumé-ガイド', 'RÉSUMÉ-ガイド', folder, `${folder}/SKILL.md`])
    expect((await ws.history(name.normalize(typed))).skill.path, name).toBe(folder.normalize(saved));
});
