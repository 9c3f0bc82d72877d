import { expect, it } from 'vitest';
import { findLink, followLink } from '@/lib/skills/find';
import { sha } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

// A cloned project can hold any file. None may make Backstep read, write or run anything elsewhere.

const FILE = 'skills/a/SKILL.md';
const SECRET = 'a secret outside the project';

async function besideASecret() {
  const ws = await workspace();
  ws.write({ '../x.md': SECRET, '../outside/SKILL.md': SECRET, '../outside/1.0.0.md': SECRET });
  const outside = () => ws.state('..', { skip: ['project', '.backstep'] });
  const before = outside();
  const expectNothingLeaked = () => {
    expect(outside()).toEqual(before);
    expect(
      ws.ctx.db.connection
        .prepare('SELECT hash FROM contents')
        .all()
        .map((row) => row.hash),
    ).not.toContain(sha(SECRET));
  };
  return { ws, expectNothingLeaked };
}

it.each(['../../../../x', '../../x', '/etc/hostname', '..', 'a\0b'])(
  'takes the version %j for a name, never a path',
  async (version) => {
    const { ws, expectNothingLeaked } = await besideASecret();
    ws.compass('a', ['one', 'two', 'three'], {
      current_version: version,
      entry: (at) => (at === 0 ? { version, content_hash: `sha256:${sha(SECRET)}` } : {}),
    });
    ws.write({ [FILE]: 'by hand' });
    await expect(ws.rollback('a', version)).rejects.toMatchObject({ code: 'snapshot-missing' });
    await ws.rollback('a', '1.0.0-evo.1');
    await ws.undo();
    expectNothingLeaked();
  },
);

it('writes nothing under a path-like version even when the live file has its hash', async () => {
  const { ws, expectNothingLeaked } = await besideASecret();
  ws.compass('a', ['one', 'two'], { entry: (at) => (at === 1 ? { version: '../../../../y' } : {}) });
  ws.write({ [FILE]: 'two', '.skill-compass/a/snapshots/1.0.0-evo.1.md': null });
  await ws.rollback('a', '1.0.0');
  await ws.rollback('a', '../../../../y');
  expect(ws.read(FILE)).toBe('two');
  expectNothingLeaked();
});

it.each(['../../x', '../outside', '.git/hooks'])('is not led by the name or owner %j', async (name) => {
  const { ws, expectNothingLeaked } = await besideASecret();
  ws.compass('gone', ['one'], { skill_name: `${name}/gone`, backstep: { skill_file: `${name}/SKILL.md` } });
  ws.compass('a', ['one', 'two'], { skill_name: name });
  ws.write({ [FILE]: `---\nname: ${name}\n---\n` });
  await ws.rollback('gone', '1.0.0');
  await ws.rollback('a', '1.0.0');
  expect([ws.read('.claude/skills/gone/SKILL.md'), ws.exists('.git/hooks/SKILL.md')]).toEqual(['one', false]);
  expectNothingLeaked();
});

it.each([
  ['.skill-compass', '../outside'],
  ['.skill-compass/a', '../../outside'],
  ['.skill-compass/cc', '../../outside'],
  ['.skill-compass/a/snapshots', '../../../outside'],
  ['.skill-compass/a/manifest.json', '../../../x.md'],
  ['.skill-compass/a/snapshots/1.0.0.md', '../../../../x.md'],
  ['.skill-compass/cc/a/audit.jsonl', '../../../../x.md'],
  ['skills/a/notes.md', '../../../x.md'],
])('neither reads nor writes through a link at %s', async (file, link) => {
  const { ws, expectNothingLeaked } = await besideASecret();
  const [one] = ['one', 'two'].map((text) => ws.commit({ [FILE]: text }));
  ws.write({ [file]: { link } });
  await ws.list();
  await ws.rollback('a', one);
  await ws.undo();
  expect(ws.read(FILE)).toBe('two');
  expectNothingLeaked();
});

it('does not restore a folder through a link that has taken its place', async () => {
  const { ws, expectNothingLeaked } = await besideASecret();
  const old = ws.commit({ [FILE]: 'one', 'skills/a/docs/1.0.0.md': 'inside' });
  ws.commit({ [FILE]: 'two', 'skills/a/docs': null });
  ws.write({ 'skills/a/docs': { link: '../../../outside' } });
  await expect(ws.rollback('a', old)).rejects.toMatchObject({ code: 'in-the-way' });
  expectNothingLeaked();
});

it('follows a link out of the project only once the user agrees', async () => {
  const { ws, expectNothingLeaked } = await besideASecret();
  ws.commit({ '.claude/skills/out': { link: '../../../outside' }, 'skills/file/SKILL.md': { link: '../../../x.md' } });
  const list = await ws.list();
  expect([list.skills, list.links.map((link) => link.path).sort()]).toEqual([
    [],
    ['.claude/skills/out', 'skills/file/SKILL.md'],
  ]);
  await expect(ws.history('out')).rejects.toMatchObject({ code: 'link-outside' });
  expectNothingLeaked();

  followLink(ws.ctx, await findLink(ws.ctx, [ws.project], 'out'));
  await ws.snapshot('out');
  ws.write({ '../outside/SKILL.md': 'edited' });
  await ws.rollback('out', '1.0.0');
  expect([ws.read('../outside/SKILL.md'), (await ws.list()).links.length]).toEqual([SECRET, 1]);
});

it('leaves a link to a personal skill to Personal, so that it has one history', async () => {
  const ws = await workspace();
  ws.write({
    '../home/.agents/skills/mine/SKILL.md': 'text',
    '.claude/skills/linked': { link: '../../../home/.agents/skills/mine' },
  });
  expect(await ws.list()).toMatchObject({ skills: [], links: [{ personal: true }] });
  expect((await ws.history('linked')).project.id).toBe('personal');
});

it('runs nothing that the repository configures', async () => {
  const ws = await workspace();
  const [one] = ['one\n', 'two\n'].map((text) =>
    ws.commit({ [FILE]: text, 'skills/b/SKILL.md': text, '.gitattributes': '*.md diff=t\nskills/b/* filter=a=b\n' }),
  );
  const program = `${ws.base}/program`;
  ws.write({
    [program]: { content: `#!/bin/sh\ntouch '${ws.base}/ran'\ncat\n`, mode: 0o755 },
    'skills/b/SKILL.md': 'six\n',
  });
  for (const key of [
    'core.fsmonitor',
    'diff.external',
    'diff.t.textconv',
    'filter.a=b.clean',
    'filter.a=b.smudge',
    'core.pager',
    'gpg.program',
  ])
    ws.git('config', key, `'${program}'`);
  ws.git('config', 'log.showSignature', 'true');

  expect(codes((await ws.list()).problems)).toEqual([]);
  await ws.rollback('a', one);
  await expect(ws.rollback('b', one)).rejects.toMatchObject({ code: 'git-filter' });
  expect(ws.exists('../ran')).toBe(false);
  ws.git('cat-file', '--filters', 'HEAD:skills/b/SKILL.md');
  expect(ws.exists('../ran')).toBe(true);
});
