import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { blockers, fixFor, repository, warnings } from '../support/repository';
import { PNG } from '../support/scratch';

const ignore = (ws, ...patterns) => ws.write({ '.git/info/exclude': patterns.join('\n') });

describe.each([false, true])('a file that git does not track (hard: %s)', (hard) => {
  it.each([
    ['untracked, at a path of the target', { 'x.txt': 'old' }, [], { 'x.txt': 'mine' }],
    [
      'ignored, at a path of the target',
      { '.env': 'OLD=1' },
      ['.env'],
      { '.env': { content: 'KEY=2\r\n', mode: 0o600 } },
    ],
    ['ignored, in a folder where the target has a file', { data: 'a file' }, ['*.db'], { 'data/deep/prod.db': PNG }],
    ['an ignored link, where the target has a folder', { 'lib/a.js': 'a' }, ['lib'], { lib: { link: '../elsewhere' } }],
  ])('is refused or saved, never overwritten: %s', async (_, old, ignored, mine) => {
    const ws = await repository();
    ws.write({ '../elsewhere/a.js': 'not ours' });
    const target = ws.save({ 'keep.txt': 'k', ...old });
    ws.save(Object.fromEntries(Object.keys(old).map((name) => [name.split('/')[0], null])));
    ignore(ws, ...ignored);
    ws.write(mine);
    const before = ws.everything();
    const plan = await ws.planBack(target, { hard });
    await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'would-overwrite' });
    expect(ws.everything()).toEqual(before);

    await ws.run(fixFor(plan, 'would-overwrite'));
    expect([ws.tree(), ws.status(), ws.read('../elsewhere/a.js')]).toEqual([ws.tree(target), '', 'not ours']);
    await ws.undo();
    expect(ws.state()).toEqual(before.files);
  });
});

it('is stale if an ignored file gets in the way after the preview', async () => {
  const ws = await repository();
  const target = ws.save({ '.env': 'OLD=1' });
  ws.save({ '.env': null, 'a.txt': 'a' });
  ignore(ws, '.env');
  const plan = await ws.planBack(target);
  ws.write({ '.env': 'KEY=2' });
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'stale', params: { path: '.env' } });
  expect(ws.read('.env')).toBe('KEY=2');
});

it('refuses where a repository of its own is in the way', async () => {
  const ws = await repository();
  const target = ws.save({ vendor: 'a file' });
  ws.save({ vendor: null, 'a.txt': 'a' });
  ws.git('init', '-q', 'vendor');
  expect(blockers(await ws.planBack(target, { saveWork: true }))).toEqual(['in-the-way']);
});

it('leaves alone untracked files, and an ignored one that was tracked only in between', async () => {
  const ws = await repository();
  const target = ws.save({ 'a.txt': '1' });
  ws.save({ 'local.json': 'tracked for a while' });
  ws.save({ 'local.json': null, 'a.txt': '2' });
  ignore(ws, 'local.json');
  ws.write({ 'local.json': 'mine', 'output/run.jsonl': '{}' });
  expect((await ws.back(target, { saveWork: true })).kept).toEqual(['output/run.jsonl']);
  expect(['a.txt', 'local.json', 'output/run.jsonl'].map(ws.read)).toEqual(['1', 'mine', '{}']);
});

it('keeps ignoring what the restored .gitignore no longer covers', async () => {
  const ws = await repository();
  const target = ws.save({ '.gitignore': '*.log\n' });
  ws.save({ '.gitignore': '*.log\ndata/x.db\nbuild/\n[[]a] b\n' });
  ws.write({ 'data/x.db': 'rows', 'build/out.js': 'x', 'a.log': 'x', '[a] b': 'x' });
  const { checks } = await ws.back(target);
  expect(checks.find((check) => check.code === 'kept-ignored').params.paths).toBe('[a] b, build/, data/x.db');
  await ws.checkpoint();
  expect([ws.status(), ws.tracked(), ws.read('data/x.db')]).toEqual(['', ['.gitignore'], 'rows']);
});

it.each(['true', 'false'])(
  'restores swaps, renames, links, modes and odd names (core.fileMode %s)',
  async (fileMode) => {
    const ws = await repository();
    const odd = Object.fromEntries(
      ['公共函数.md', 'a b.md', '[locale]/x.md', '-rf', ':(glob)*', 'line\nbreak'].map((name) => [name, name]),
    );
    const target = ws.save({
      ...odd,
      'swap/in.png': PNG,
      other: 'file',
      'run.sh': { content: 'x', mode: 0o755 },
      link: { link: 'run.sh' },
    });
    const before = ws.state();
    ws.write({
      ...Object.fromEntries(Object.keys(odd).map((name) => [name, null])),
      swap: null,
      other: null,
      link: null,
    });
    ws.save({
      swap: 'file',
      'other/in.txt': 'x',
      'run.sh': { content: 'x', mode: 0o644 },
      link: 'plain',
      'moved.png': PNG,
    });
    ws.git('config', 'core.fileMode', fileMode);
    await ws.back(target);
    expect([ws.state(), ws.tree(), ws.status()]).toEqual([before, ws.tree(target), '']);
  },
);

it('takes back a rename that changed only the case', async () => {
  const ws = await repository();
  const target = ws.save({ 'Readme.md': 'x' });
  ws.git('mv', 'Readme.md', 'README.md');
  ws.save();
  ws.git('config', 'core.ignorecase', 'true');
  await ws.back(target);
  expect(Object.keys(ws.state())).toEqual(['./', 'Readme.md']);
});

it('refuses a name that is not UTF-8, which it could not check', async () => {
  const ws = await repository();
  const name = Buffer.concat([Buffer.from(`${ws.root}/caf`), Buffer.from([0xe9])]);
  fs.writeFileSync(name, 'x');
  const target = ws.save();
  fs.rmSync(name);
  ws.save({ 'a.txt': 'a' });
  expect(blockers(await ws.planBack(target))).toEqual(['unsafe-names']);
});

it('checks out and commits with the line ends that git is set to, and returns saved work byte for byte', async () => {
  const ws = await repository();
  ws.git('config', 'core.autocrlf', 'true');
  const target = ws.save({ 'a.txt': 'one\r\n', 'b.txt': 'b\r\n', '.autopilot/learnings.md': 'Known\r\n' });
  ws.save({ 'a.txt': 'two\r\n' });
  ws.write({ 'b.txt': 'mixed\r\nends\n' });
  const { id } = await ws.back(target, { saveWork: true });
  expect([ws.read('a.txt'), ws.status()]).toEqual(['one\r\n', '']);
  expect(ws.read('.autopilot/learnings.md')).toMatch(/^Known\r\n\r\n---\r\n## Rollback Note/);
  expect(ws.git('cat-file', 'blob', 'HEAD:.autopilot/learnings.md')).not.toContain('\r');
  await ws.run({ kind: 'work.return', operation: id });
  expect(ws.read('b.txt')).toBe('mixed\r\nends\n');
});

it('commits the whole tree in a sparse checkout, and stays sparse', async () => {
  const ws = await repository();
  const target = ws.save({ 'in/a': '1', 'out/a': '1', 'out/gone': 'x' });
  ws.save({ 'in/a': '2', 'out/a': '2', 'out/gone': null });
  ws.git('sparse-checkout', 'set', 'in');
  const before = ws.everything();
  const plan = await ws.planBack(target);
  ws.crash(plan.id, plan.steps.length);
  expect([ws.tree(), ws.read('in/a'), ws.exists('out'), ws.status()]).toEqual([ws.tree(target), '1', false, '']);
  await ws.cli('recover', '--back', '--yes');
  expect(ws.everything()).toEqual(before);
});

it.each(['--assume-unchanged', '--skip-worktree'])('names an edit that is hidden by %s', async (mark) => {
  const ws = await repository();
  const target = ws.save({ 'a.txt': '1' });
  ws.save({ 'a.txt': '2' });
  ws.git('update-index', mark, 'a.txt');
  const unaware = await ws.planBack(target);
  ws.write({ 'a.txt': 'hidden edit' });
  const before = ws.everything();
  await expect(ws.back(target, { saveWork: true })).rejects.toMatchObject({
    code: 'hidden-edits',
    params: { paths: 'a.txt' },
  });
  await expect(ws.confirm(unaware)).rejects.toMatchObject({ code: 'git-refused' });
  expect(ws.everything()).toEqual(before);
});

it('is not stopped by a file that was merely touched', async () => {
  const ws = await repository();
  const target = ws.save({ 'a.txt': '1' });
  ws.save({ 'a.txt': '2' });
  fs.utimesSync(ws.at('a.txt'), 1e9, 1e9);
  await ws.back(target);
  expect(ws.read('a.txt')).toBe('1');
});

describe('a filter', () => {
  async function filtered() {
    const ws = await repository();
    const log = path.join(ws.home, 'ran');
    for (const side of ['clean', 'smudge'])
      ws.git('config', `filter.rot.${side}`, 'echo >> ~/ran; test ! -e ~/broken && tr a-z n-za-m');
    ws.git('config', 'filter.rot.required', 'true');
    const target = ws.save({ '.gitattributes': '*.big filter=rot\n', 'a.txt': '1', 'z.big': 'old' });
    ws.save({ 'a.txt': '2', 'z.big': 'new' });
    // As new as the index, so git would read the file again.
    const { mtime } = fs.statSync(ws.at('z.big'));
    fs.utimesSync(ws.at('.git/index'), mtime, mtime);
    ws.write({ [log]: null });
    return { ws, target, log };
  }

  it('runs at confirm and never while looking', async () => {
    const { ws, target, log } = await filtered();
    expect((await ws.overview()).uncommitted.count).toBe(0);
    await ws.preview({ kind: 'checkpoint.rollback', target });
    expect(ws.exists(log)).toBe(false);
    await ws.back(target);
    expect(ws.read('z.big')).toBe('old');
    ws.write({ 'z.big': 'abc' });
    await ws.checkpoint();
    expect([ws.git('cat-file', 'blob', 'HEAD:z.big'), ws.status()]).toEqual(['nop', '']);
  });

  it('that cannot produce a file fails before any is written', async () => {
    const { ws, target } = await filtered();
    ws.write({ [`${ws.home}/broken`]: '' });
    const [before, inode] = [ws.everything(), fs.statSync(ws.at('a.txt')).ctimeMs];
    await expect(ws.back(target)).rejects.toMatchObject({ code: 'git-refused' });
    expect([ws.everything(), fs.statSync(ws.at('a.txt')).ctimeMs]).toEqual([before, inode]);
  });

  it('that fails in mid-checkout has everything put back', async () => {
    const ws = await repository();
    const target = ws.save({ '.gitattributes': '*.big filter=broken\n', 'a.txt': '1', 'z.big': 'old' });
    ws.save({ '.gitattributes': null, 'a.txt': '2', 'z.big': 'new' });
    for (const [key, value] of [
      ['smudge', 'false'],
      ['clean', 'cat'],
      ['required', 'true'],
    ])
      ws.git('config', `filter.broken.${key}`, value);
    const before = ws.everything();
    await expect(ws.back(target)).rejects.toMatchObject({ code: 'git-refused' });
    expect(ws.everything()).toEqual(before);
  });
});

describe('a submodule', () => {
  async function withSubmodule() {
    const ws = await repository();
    const without = ws.save({ 'a.txt': 'a' });
    ws.git('init', '-q', 'sub');
    const inner = (text) => {
      ws.write({ 'sub/s.txt': text });
      ws.git('-C', 'sub', 'add', '-A');
      ws.git('-C', 'sub', 'commit', '-q', '-m', text);
      return ws.save({ '.gitmodules': '[submodule "sub"]\n\tpath = sub\n\turl = ./sub\n' });
    };
    const [first] = ['one', 'two'].map(inner);
    ws.git('submodule', '-q', 'init');
    ws.git('config', 'submodule.recurse', 'true');
    return { ws, without, first };
  }

  it('follows its pointer if it is clean', async () => {
    const { ws, first } = await withSubmodule();
    expect((await ws.back(first)).reports).toMatchObject([{ code: 'submodule-updated' }]);
    expect([ws.read('sub/s.txt'), ws.status()]).toEqual(['one', '']);
  });

  it('refuses if it has edits', async () => {
    const { ws, first } = await withSubmodule();
    ws.write({ 'sub/s.txt': 'edited' });
    await expect(ws.back(first, { hard: true, saveWork: true })).rejects.toMatchObject({ code: 'submodule-has-work' });
    expect(ws.read('sub/s.txt')).toBe('edited');
  });

  it('that was added since keeps its folder, and the next checkpoint does not add it again', async () => {
    const { ws, without } = await withSubmodule();
    expect(warnings(await ws.back(without))).toEqual(['submodule-left']);
    await ws.checkpoint();
    expect([ws.tracked(), ws.read('sub/s.txt')]).toEqual([['a.txt'], 'two']);
  });
});
