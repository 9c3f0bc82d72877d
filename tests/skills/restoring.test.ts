import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { planRollback } from '@/lib/skills/plans/rollback';
import { chainHolds, linesOf } from '../support/compass-log';
import { PNG, sha, skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const FILE = 'skills/a/SKILL.md';
const MANIFEST = '.skill-compass/a/manifest.json';
const LOG = '.skill-compass/cc/a/audit.jsonl';

async function withManifest(options) {
  const ws = await workspace({ git: false });
  ws.compass('a', ['one', 'two', 'three'], options);
  ws.write({ [FILE]: 'three' });
  return ws;
}

/** Rolls back and undoes, and checks the folder after each. */
async function expectRoundTrip(ws, folder, version, expected) {
  const before = ws.state(folder);
  await ws.rollback(folder, version);
  expect(ws.state(folder)).toEqual(expected);
  expect(await ws.current(folder)).toBeDefined();
  await ws.undo();
  expect(ws.state(folder)).toEqual(before);
}

describe('a rollback among SkillCompass versions', () => {
  it('restores the snapshot, moves current_version, and changes no other byte of the manifest', async () => {
    const ws = await withManifest({ unknown: { a: 1 }, entry: () => ({ extra: true }) });
    const original = `\uFEFF${ws.read(MANIFEST).replace('"a": 1', '"a": 12345678901234567890, "b": 1.50').replaceAll('\n', '\r\n')}`;
    ws.write({ [MANIFEST]: original });
    await ws.rollback('a', '1.0.0-evo.1');
    expect(ws.read(FILE)).toBe('two');
    const ours = ',\r\n  "backstep": {\r\n    "skill_file": "skills/a/SKILL.md"\r\n  }';
    expect(ws.read(MANIFEST).replace(ours, '')).toBe(
      original.replace('"current_version": "1.0.0-evo.2"', '"current_version": "1.0.0-evo.1"'),
    );
  });

  it('writes rollback lines that chain, and an undo that undo-2x does not count', async () => {
    const ws = await withManifest();
    await ws.rollback('a', '1.0.0-evo.1');
    await ws.rollback('a', '1.0.0');
    await ws.undo();
    const lines = linesOf(ws.read(LOG));
    expect(chainHolds(lines)).toBe(true);
    expect(lines.map((line) => line.type)).toEqual(['rollback', 'rollback', 'undo']);
    expect(lines[0]).toMatchObject({
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      severity: 'WARN',
      skillHash: sha('two'),
      findings: [],
      message: 'Rolled back from 1.0.0-evo.2 to 1.0.0-evo.1',
    });
  });

  it('reports half a line at the end of the log, and still writes a whole one', async () => {
    const ws = await withManifest();
    await ws.rollback('a', '1.0.0-evo.1');
    fs.appendFileSync(ws.at(LOG), '{"timestamp":"2026-');
    expect(codes((await ws.rollback('a', '1.0.0')).checks)).toContain('log-broken-line');
    const [first, half, ours] = ws.read(LOG).split('\n');
    expect(half).toBe('{"timestamp":"2026-');
    expect(chainHolds([first, ours].map((line) => JSON.parse(line)))).toBe(true);
  });

  it('saves untracked modifications as the highest version plus one, and undo brings them back', async () => {
    const ws = await withManifest({ current_version: '1.0.0' });
    ws.write({ [FILE]: 'by hand\r\n' });
    expect(codes((await ws.rollback('a', '1.0.0-evo.1')).checks)).toContain('untracked-modifications');
    expect(ws.json(MANIFEST).versions.at(-1)).toMatchObject({
      version: '1.0.0-evo.3',
      parent: '1.0.0',
      trigger: 'manual',
      content_hash: `sha256:${sha('by hand\r\n')}`,
    });
    await ws.undo();
    expect([ws.read(FILE), ws.json(MANIFEST).current_version]).toEqual(['by hand\r\n', '1.0.0-evo.3']);
    expect(fs.readdirSync(ws.at('.skill-compass/a/snapshots'))).toHaveLength(4);
  });

  it('refuses with no history, a single version, a missing snapshot, or nothing to change', async () => {
    const ws = await withManifest();
    ws.write({
      'skills/none/SKILL.md': 'none',
      'skills/single/SKILL.md': 'single',
      '.skill-compass/a/snapshots/1.0.0.md': null,
    });
    ws.compass('single', ['single']);
    const before = ws.state();
    await expect(ws.rollback('none', '1.0.0')).rejects.toMatchObject({ code: 'no-history' });
    await expect(ws.rollback('single', '1.0.0')).rejects.toMatchObject({ code: 'single-version' });
    await expect(ws.rollback('a', '1.0.0')).rejects.toMatchObject({ code: 'snapshot-missing' });
    await expect(ws.rollback('a', '1.0.0-evo.2')).rejects.toMatchObject({ code: 'nothing-to-change' });
    expect(ws.state()).toEqual(before);
    expect(ws.entries().map((entry) => entry.outcome)).toEqual(Array(4).fill('refused'));
  });

  it('creates a manifest at the first rollback, out of sight of git', async () => {
    const ws = await workspace();
    const [one] = ['one', 'two'].map((text) => ws.commit({ [FILE]: text }));
    await ws.rollback('a', one);
    expect(ws.json(MANIFEST)).toMatchObject({
      skill_name: 'a',
      current_version: '1.0.0-evo.1',
      versions: [
        { version: '1.0.0', parent: null, trigger: 'initial', content_hash: `sha256:${sha('two')}` },
        { version: '1.0.0-evo.1', parent: '1.0.0', trigger: 'manual', content_hash: `sha256:${sha('one')}` },
      ],
    });
    expect(ws.read('.skill-compass/a/snapshots/1.0.0-evo.1.md')).toBe('one');
    expect(ws.git('status', '--porcelain')).toBe(`M ${FILE}`);
  });
});

describe('damage', () => {
  it('marks a snapshot that contradicts its hash, and says so before restoring it', async () => {
    const ws = await withManifest();
    ws.write({ '.skill-compass/a/snapshots/1.0.0.md': 'o' });
    expect((await ws.timeline('a')).versions.map((version) => version.warning?.code)).toEqual([
      'snapshot-mismatch',
      undefined,
      undefined,
    ]);
    expect(codes((await ws.rollback('a', '1.0.0')).checks)).toContain('snapshot-mismatch');
    expect(ws.json(MANIFEST).versions.at(-1)).toMatchObject({
      version: ws.json(MANIFEST).current_version,
      content_hash: `sha256:${sha('o')}`,
    });
    expect(codes((await ws.rollback('a', '1.0.0-evo.1')).checks)).not.toContain('snapshot-mismatch');
  });

  it('names a manifest that is cut off, never writes it, and still offers the other sources', async () => {
    const ws = await workspace();
    const [one] = ['one', 'two'].map((text) => ws.commit({ [FILE]: text, 'skills/b/SKILL.md': 'b' }));
    ws.write({ [MANIFEST]: '{"skill_name": "a", "versions": [{"ver', [FILE]: 'by hand' });
    expect((await ws.list()).skills).toHaveLength(2);
    expect((await ws.timeline('a')).problems).toMatchObject([
      { code: 'manifest-unreadable', params: { path: MANIFEST, cause: expect.stringContaining('JSON') } },
    ]);
    await ws.rollback('a', one);
    expect(ws.read(FILE)).toBe('one');
    await ws.undo();
    expect([ws.read(FILE), ws.read(MANIFEST)]).toEqual(['by hand', '{"skill_name": "a", "versions": [{"ver']);
  });

  it('does not roll back when the safety snapshot cannot be written', async () => {
    const ws = await withManifest();
    ws.write({ [FILE]: 'by hand', '.skill-compass/a/snapshots/.backstep-write.tmp/blocker': '' });
    const before = ws.state();
    await expect(ws.rollback('a', '1.0.0')).rejects.toMatchObject({ code: 'write-failed' });
    expect(ws.state()).toEqual(before);
  });
});

describe('the whole folder', () => {
  const ODD = {
    [FILE]: skillText('a', 'Old'),
    ...Object.fromEntries(
      ['公共函数.md', 'a b.md', '[locale]/x.md', '-rf', 'line\nbreak', '__proto__', ':(top)x'].map((name) => [
        `skills/a/${name}`,
        `${name}\r\n`,
      ]),
    ),
    'skills/a/scripts/run.sh': { content: '#!/bin/sh\n', mode: 0o755 },
    'skills/a/logo.png': PNG,
    'skills/a/empty': '',
    'skills/a/latest': { link: 'a b.md' },
  };

  it.each(['commit', 'snapshot'])(
    'returns odd names, modes, links and binary files from a %s, and leaves a sibling alone',
    async (source) => {
      const ws = await workspace();
      const commit = ws.commit({ ...ODD, 'skills/ab/SKILL.md': 'old sibling' });
      const expected = ws.state('skills/a');
      if (source === 'snapshot') await ws.snapshot('a');
      ws.write({ 'skills/a': null });
      ws.commit({
        [FILE]: 'new',
        'skills/a/added/new.md': 'new',
        'skills/a/scripts/run.sh': '#!/bin/sh\n',
        'skills/ab/SKILL.md': 'new sibling',
      });
      await expectRoundTrip(ws, 'skills/a', source === 'commit' ? commit : '1.0.0', expected);
      expect(ws.read('skills/ab/SKILL.md')).toBe('new sibling');
    },
  );

  it('never saves, changes or removes what is ignored, secret or installed', async () => {
    const ws = await workspace();
    const others = {
      'skills/a/.env.local': 'KEY=secret',
      'skills/a/node_modules/x/i.js': 'installed',
      'skills/a/run.log': 'ignored',
    };
    ws.commit({ '.gitignore': '*.log\n', [FILE]: 'one', 'skills/a/.env.example': 'KEY=' });
    ws.write(others);
    await ws.snapshot('a');
    ws.write({ [FILE]: 'two', 'skills/a/.env.example': 'OTHER=', 'skills/a/run.log': 'ignored, longer' });
    const plan = await ws.rollback('a', '1.0.0');
    expect(plan.changes.map((change) => change.name)).toEqual(['.env.example', 'SKILL.md']);
    expect(plan.kept.sort()).toEqual(['.env.local', 'node_modules/', 'run.log']);
    const stored = ws.ctx.db.connection
      .prepare('SELECT hash FROM contents')
      .all()
      .map((row) => row.hash);
    expect(Object.values(others).filter((text) => stored.includes(sha(text)))).toEqual([]);
    expect(ws.read('skills/a/run.log')).toBe('ignored, longer');
  });

  it('keeps an untracked file when restoring a commit, and does not overwrite one that is now ignored', async () => {
    const ws = await workspace();
    const old = ws.commit({ [FILE]: 'one', 'skills/a/config.json': 'committed once' });
    ws.commit({ [FILE]: 'two', 'skills/a/config.json': null, '.gitignore': 'config.json\n' });
    ws.write({ 'skills/a/output/run.jsonl': 'untracked', 'skills/a/config.json': 'mine' });
    expect((await ws.rollback('a', old)).kept).toEqual(['output/run.jsonl', 'config.json']);
    expect([ws.read('skills/a/output/run.jsonl'), ws.read('skills/a/config.json')]).toEqual(['untracked', 'mine']);
  });

  it('takes away again a file that an earlier rollback brought back from git', async () => {
    const ws = await workspace();
    const old = ws.commit({ [FILE]: 'one', 'skills/a/gone.md': 'gone' });
    const head = ws.commit({ [FILE]: 'two', 'skills/a/gone.md': null });
    await ws.rollback('a', old);
    await ws.rollback('a', head);
    expect(ws.git('status', '--porcelain')).toBe('');
  });

  it('keeps a file ignored when the rollback removes its ignore rule', async () => {
    const ws = await workspace();
    const old = ws.commit({ [FILE]: 'one' });
    ws.commit({ [FILE]: 'two', 'skills/a/.gitignore': 'data/\n', 'skills/a/data/x.db': 'rows' });
    expect(codes((await ws.rollback('a', old)).checks)).toContain('kept-ignored');
    ws.commit();
    expect([ws.read('skills/a/data/x.db'), ws.git('ls-files')]).toEqual(['rows', FILE]);
  });

  it('refuses to put a file where a folder holds something that must stay', async () => {
    const ws = await workspace();
    const old = ws.commit({ [FILE]: 'one', 'skills/a/data': 'a file', '.gitignore': '*.db\n' });
    ws.write({ 'skills/a/data': null });
    ws.commit({ 'skills/a/data/readme.md': 'a folder', 'skills/a/data/prod.db': 'rows' });
    await expect(ws.rollback('a', old)).rejects.toMatchObject({ code: 'in-the-way', params: { path: 'data/prod.db' } });
  });

  it('warns of links that would lead nowhere, and points to the version that has the files', async () => {
    const ws = await workspace();
    const text = 'See [the guide](docs/the%20guide.md#top), [a site](https://example.com) and `[an example](x.md)`.';
    const commit = ws.commit({ [FILE]: text, 'skills/a/docs/the guide.md': 'guide' });
    ws.commit({ [FILE]: 'two', 'skills/a/docs': null });
    ws.compass('a', [text, 'two']);
    expect((await ws.planRollback('a', '1.0.0')).checks).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ code: 'dead-links', params: { count: 1, paths: 'docs/the guide.md' } }),
        expect.objectContaining({ code: 'fuller-version', params: expect.objectContaining({ other: commit }) }),
      ]),
    );
    expect(codes((await ws.planRollback('a', commit)).checks)).toEqual(['safety-copy']);
  });

  it('names what changed since in an undo, saves it first, and leaves other files', async () => {
    const ws = await workspace();
    const [one] = ['one', 'two'].map((text) => ws.commit({ [FILE]: text }));
    await ws.rollback('a', one);
    ws.write({ [FILE]: 'since', 'skills/a/new.md': 'new' });
    const undo = await ws.undo();
    expect(undo.checks[0]).toMatchObject({ code: 'changed-since', params: { paths: 'SKILL.md, new.md' } });
    expect([ws.read(FILE), ws.read('skills/a/new.md')]).toEqual(['two', 'new']);
    await ws.rollback('a', undo.from.version);
    expect(ws.read(FILE)).toBe('since');
  });
});

describe('where skills live', () => {
  it.each(['.claude/', '.claude/*', '*', '*.md'])(
    'rolls back and undoes a skill hidden by the rule %s',
    async (rule) => {
      const ws = await workspace();
      const folder = '.claude/skills/a';
      ws.commit({
        '.gitignore': `${rule}\n*.log\n`,
        [`${folder}/SKILL.md`]: 'one',
        [`${folder}/docs/a.md`]: 'one',
        [`${folder}/run.log`]: 'log',
      });
      const expected = ws.state(folder);
      expect((await ws.snapshot('a')).kept).toEqual(['run.log']);
      ws.write({ [`${folder}/SKILL.md`]: 'two', [`${folder}/docs`]: null, [`${folder}/b.md`]: 'two' });
      await expectRoundTrip(ws, folder, '1.0.0', expected);
    },
  );

  it('keeps two skills with one name apart', async () => {
    const ws = await workspace();
    const folders = ['x/a', 'y/a'];
    const old = ws.commit({ 'x/a/SKILL.md': 'x one', 'y/a/SKILL.md': 'y one' });
    const expected = folders.map((folder) => ws.state(folder));
    ws.commit({ 'x/a/SKILL.md': 'x two', 'y/a/SKILL.md': 'y two' });
    for (const [at, folder] of folders.entries()) await expectRoundTrip(ws, folder, old, expected[at]);
    const manifests = Object.keys(ws.state()).filter((name) => name.endsWith('manifest.json'));
    expect(manifests.map((file) => ws.json(file).backstep.skill_file)).toEqual(['x/a/SKILL.md', 'y/a/SKILL.md']);
    await ws.rollback('y/a', '1.0.0-evo.1');
    expect([ws.read('x/a/SKILL.md'), ws.read('y/a/SKILL.md')]).toEqual(['x two', 'y one']);
  });

  it.each(['committed', 'uncommitted', 'unseen and uncommitted', 'outside git'])(
    'follows a folder whose move is %s',
    async (how) => {
      const ws = await workspace({ git: how !== 'outside git' });
      const body = 'A line that stays.\n'.repeat(10);
      const save = async (files) => {
        if (how !== 'outside git') return ws.commit(files);
        ws.write(files);
        return (await ws.snapshot('before')).to.version;
      };
      const old = await save({ 'old/before/SKILL.md': `${body}one`, 'old/before/doc.md': 'one' });
      const expected = ws.state('old/before');
      await save({ 'old/before/SKILL.md': `${body}two`, 'old/before/doc.md': 'two' });
      const id = how.startsWith('unseen') ? expect.any(String) : (await ws.history('before')).skill.id;
      ws.move('old/before', 'new/after');
      if (how === 'committed') ws.commit();
      expect((await ws.list()).skills).toMatchObject([{ id, path: 'new/after' }]);
      await expectRoundTrip(ws, 'new/after', old, expected);
      expect(ws.exists('old/before')).toBe(false);
    },
  );

  it('undoes into the folder that a skill has moved to since', async () => {
    const ws = await workspace();
    const [one] = ['one', 'two'].map((text) => ws.commit({ [FILE]: text }));
    await ws.rollback('a', one);
    ws.move('skills/a', 'skills/b');
    await ws.undo();
    expect([ws.read('skills/b/SKILL.md'), ws.exists('skills/a'), ws.json(MANIFEST).backstep.skill_file]).toEqual([
      'two',
      false,
      'skills/b/SKILL.md',
    ]);
  });

  it.each([
    ['eol=crlf', (ws) => ws.write({ '.gitattributes': '* text=auto eol=crlf\n' })],
    ['core.autocrlf', (ws) => ws.git('config', 'core.autocrlf', 'true')],
  ])('restores as git would check out, under %s', async (_, configure) => {
    const ws = await workspace();
    configure(ws);
    const old = ws.commit({ [FILE]: 'one\r\nline\r\n', 'skills/a/logo.png': PNG });
    const expected = ws.state('skills/a');
    const head = ws.commit({ [FILE]: 'two\r\nline\r\n', 'skills/a/logo.png': null });
    expect(ws.git('show', `HEAD:${FILE}`)).toBe('two\nline');
    expect(await ws.current('a')).toBe(head);
    await expectRoundTrip(ws, 'skills/a', old, expected);
    expect(ws.git('diff', 'HEAD')).toBe('');
  });

  it('restores Git LFS content from the local store, and refuses where it is not there', async () => {
    const ws = await workspace();
    const hash = sha(PNG);
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${hash}\nsize ${PNG.length}\n`;
    const old = ws.commit({
      '.gitattributes': '*.png filter=lfs -text\n',
      [FILE]: 'one',
      'skills/a/logo.png': pointer,
    });
    ws.commit({ [FILE]: 'two', 'skills/a/logo.png': null });
    await expect(ws.rollback('a', old)).rejects.toMatchObject({ code: 'lfs-missing' });
    ws.write({ [`.git/lfs/objects/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`]: PNG });
    await ws.rollback('a', old);
    expect(fs.readFileSync(ws.at('skills/a/logo.png'))).toEqual(PNG);
  });

  it('takes a skill at the project root to be SKILL.md and what it refers to', async () => {
    const ws = await workspace();
    const old = ws.commit({
      'SKILL.md': 'Run `scripts/old.sh` and read docs/a.md.',
      'scripts/old.sh': '1',
      'docs/a.md': '1',
      'src/app.js': '1',
      'inner/SKILL.md': '1',
    });
    ws.commit({ 'src/app.js': '2' });
    const head = ws.commit({
      'SKILL.md': 'Read [a](docs/a.md) and [b](docs/b.md).',
      'scripts/old.sh': '2',
      'docs/a.md': '2',
      'docs/b.md': '2',
      'inner/SKILL.md': '2',
    });
    ws.write({ 'scripts/old.sh': 'by hand' });
    expect(await ws.ids('project')).toEqual([old, head]);
    await ws.rollback('project', old);
    const texts = () => ['scripts/old.sh', 'docs/a.md', 'docs/b.md', 'src/app.js', 'inner/SKILL.md'].map(ws.read);
    expect(texts()).toEqual(['1', '1', '2', '2', '2']);
    await ws.undo();
    expect(texts()).toEqual(['by hand', '2', '2', '2', '2']);
    expect(await ws.current('project')).toBeDefined();
  });

  it('restores a deleted skill that git never saw, store and all', async () => {
    const ws = await workspace({ git: false });
    ws.write({ [FILE]: 'one', 'skills/a/doc.md': 'doc' });
    const expected = ws.state('skills/a');
    await ws.snapshot('a');
    ws.write({ skills: null, '.skill-compass': null });
    expect((await ws.list()).skills).toMatchObject([{ name: 'a', deleted: true }]);
    await ws.rollback('a', '1.0.0');
    expect(ws.state('skills/a')).toEqual(expected);
  });
});

it('calls a plan stale, and not blocked, when a file that it adds appears while it is made', async () => {
  const ws = await workspace();
  const old = ws.commit({ 'skills/a/SKILL.md': skillText('a', 'One'), 'skills/a/notes.md': 'Old' });
  ws.commit({ 'skills/a/notes.md': null });
  const history = await ws.history('a');
  ws.write({ 'skills/a/notes.md': 'New' });
  await expect(planRollback(ws.ctx, history, old)).rejects.toMatchObject({
    code: 'stale',
    params: { path: 'skills/a/notes.md' },
  });
});
