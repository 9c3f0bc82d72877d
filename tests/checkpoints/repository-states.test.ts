import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { readOverview } from '@/lib/checkpoints/overview';
import { addProject, personalProject } from '@/lib/projects/registry';
import { blockers, fixFor, repository } from '../support/repository';

async function twoCommits() {
  const ws = await repository();
  return { ws, target: ws.save({ 'a.txt': '1\n' }), old: ws.save({ 'a.txt': '2\n' }) };
}

async function expectRefused(ws, attempt, code) {
  const before = ws.everything();
  await expect(attempt()).rejects.toMatchObject({ code });
  expect(ws.everything()).toEqual(before);
}

it('moves only this work tree’s branch in a linked work tree', async () => {
  const { ws, target, old } = await twoCommits();
  ws.git('worktree', 'add', '-q', '-b', 'linked', '../linked');
  const main = ws.root;
  ws.root = path.join(ws.base, 'linked');
  ws.project = await addProject(ws.ctx, ws.root);
  ws.git('pack-refs', '--all');
  await ws.back(target, { hard: true });
  expect([ws.head(), ws.read('a.txt'), ws.status()]).toEqual([target, '1\n', '']);
  expect([ws.git('rev-parse', 'main'), ws.read(`${main}/a.txt`), ws.git('-C', main, 'status', '-s')]).toEqual([
    old,
    '2\n',
    '',
  ]);
});

it('refuses on a detached HEAD, and offers a branch', async () => {
  const { ws, target } = await twoCommits();
  ws.git('switch', '-q', '--detach');
  await expectRefused(ws, () => ws.back(target), 'detached-head');
  await ws.run(fixFor(await ws.planBack(target), 'detached-head'));
  await ws.back(target);
  expect([ws.git('branch', '--show-current'), ws.read('a.txt')]).toEqual([expect.stringMatching(/^work-/), '1\n']);
});

it('offers a first commit on an unborn branch, and can undo it', async () => {
  const ws = await repository();
  expect(await ws.overview()).toMatchObject({ branch: 'main', head: null, checkpoints: [] });
  await expectRefused(ws, () => ws.checkpoint(), 'nothing-to-commit');
  ws.write({ 'a.txt': 'a' });
  const before = ws.status();
  await ws.run(fixFor(await ws.planBack('HEAD'), 'no-commits'));
  expect([ws.tracked(), ws.status()]).toEqual([['a.txt'], '']);
  await ws.undo();
  expect([ws.status(), ws.git('tag')]).toEqual([before, '']);
});

it.each([
  ['merge', (ws) => ws.conflict('merge', 'side')],
  ['cherry-pick', (ws) => ws.conflict('cherry-pick', 'side')],
  ['rebase', (ws) => ws.conflict('rebase', '--exec', 'false', 'HEAD~1')],
  ['bisect', (ws) => ws.git('bisect', 'start')],
])('refuses during a %s', async (command, pause) => {
  const { ws, target } = await twoCommits();
  ws.git('switch', '-q', '-c', 'side', target);
  ws.save({ 'a.txt': 'side\n' });
  ws.git('switch', '-q', 'main');
  pause(ws);
  expect((await ws.overview()).problems).toEqual([{ code: 'git-in-progress', params: { command } }]);
  await expectRefused(ws, () => ws.back(target, { hard: true, saveWork: true }), 'git-in-progress');
  await expectRefused(ws, () => ws.checkpoint(), 'git-in-progress');
});

it('reports a stale index lock with its age, and leaves it', async () => {
  const { ws, target } = await twoCommits();
  const earlier = await ws.planBack(target);
  ws.write({ '.git/index.lock': '' });
  fs.utimesSync(ws.at('.git/index.lock'), 1e9, 1e9);
  expect((await ws.planBack(target)).checks[0].params.seconds).toBeGreaterThan(3600);
  await expectRefused(ws, () => ws.back(target), 'index-locked');
  await expectRefused(ws, () => ws.confirm(earlier), 'index-locked');
});

it.each([
  ['is locked', (ws) => ws.write({ '.git/refs/heads/main.lock': '' })],
  [
    'is guarded by a hook',
    (ws) => ws.hook('reference-transaction', 'test "$1" != prepared || ! grep -q refs/heads/main'),
  ],
])('changes nothing where the branch %s', async (_, guard) => {
  const { ws, target } = await twoCommits();
  guard(ws);
  await expectRefused(ws, () => ws.back(target), 'git-refused');
});

it.each(['refs/heads/main.lock', 'HEAD.lock'])(
  'names the %s that a killed git left, by its whole path',
  async (name) => {
    const { ws, target } = await twoCommits();
    const lock = ws.at(`.git/${name}`);
    ws.write({ [lock]: '' });
    const { stderr } = await ws.cli('checkpoint', 'rollback', target, '--yes');
    expect(stderr).toContain(`'${lock}'`);
    ws.write({ [lock]: null });
    expect((await ws.cli('checkpoint', 'rollback', target, '--yes')).stderr).toBe('');
  },
);

it('is stale once a commit has been made, or another branch checked out', async () => {
  const { ws, target } = await twoCommits();
  const plan = await ws.planBack(target);
  ws.git('switch', '-q', '-c', 'other');
  await expectRefused(ws, () => ws.confirm(plan), 'stale');
  ws.git('switch', '-q', 'main');
  ws.save({ 'b.txt': 'b' });
  await expectRefused(ws, () => ws.confirm(plan), 'stale');
});

it('runs no commit hook for a rollback, so none can reject it or change its tree', async () => {
  const { ws, target } = await twoCommits();
  for (const hook of ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'])
    ws.hook(hook, 'echo edit >> a.txt; git add a.txt; exit 1');
  await ws.back(target);
  expect([ws.tree(), ws.status()]).toEqual([ws.tree(target), '']);
});

it.each(['pre-commit', 'commit-msg'])(
  'lets %s reject a checkpoint of new work, unless hooks are skipped',
  async (hook) => {
    const { ws } = await twoCommits();
    ws.hook(hook, 'git diff --cached --name-only; exit 1');
    ws.write({ 'new.txt': 'x' });
    await expectRefused(ws, () => ws.checkpoint(), 'hook-refused');
    expect(ws.entries()[0].cause.params).toEqual({ hook, cause: 'new.txt' });
    await ws.checkpoint({ skipHooks: true });
    expect(ws.tracked()).toContain('new.txt');
  },
);

it('commits nothing that the preview did not show, when a hook edits files', async () => {
  const { ws, old } = await twoCommits();
  ws.hook('pre-commit', 'echo formatted > new.txt; git add new.txt');
  ws.write({ 'new.txt': 'x' });
  await expect(ws.checkpoint()).rejects.toMatchObject({ code: 'stale' });
  expect([ws.head(), ws.git('tag')]).toEqual([old, '']);
  await ws.checkpoint();
  expect(ws.git('show', 'HEAD:new.txt')).toBe('formatted');
});

it('fails first without an identity', async () => {
  const { ws, target } = await twoCommits();
  const earlier = await ws.planBack(target);
  ws.write({ [`${ws.home}/.gitconfig`]: '[user]\n\tuseConfigOnly = true\n' });
  await expectRefused(ws, () => ws.back(target), 'no-identity');
  await expectRefused(ws, () => ws.checkpoint(), 'no-identity');
  await expectRefused(ws, () => ws.confirm(earlier), 'git-refused');
});

it('signs commits and tags when that is configured, and fails first without the key', async () => {
  const { ws, target } = await twoCommits();
  const signer = path.join(ws.home, 'signer');
  for (const [key, value] of [
    ['commit.gpgsign', 'true'],
    ['tag.gpgSign', 'true'],
    ['gpg.program', signer],
  ])
    ws.git('config', key, value);
  await expectRefused(ws, () => ws.back(target), 'git-refused');
  await expectRefused(ws, () => ws.checkpoint(), 'git-refused');

  const script = `cat > /dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; printf -- '-----BEGIN PGP SIGNATURE-----\\nx\\n-----END PGP SIGNATURE-----\\n'`;
  ws.write({ [signer]: { content: `#!/bin/sh\n${script}\n`, mode: 0o755 } });
  await ws.back(target);
  const { tag } = (await ws.checkpoint()).details;
  expect(ws.git('cat-file', 'commit', 'HEAD')).toContain('gpgsig -----BEGIN PGP');
  expect(ws.git('cat-file', 'tag', tag)).toContain('-----BEGIN PGP');
});

it('runs nothing that the repository configures while looking and previewing', async () => {
  const ws = await repository();
  const [target, middle] = ['1\n', '2\n', '3\n'].map((text) =>
    ws.save({ '.gitattributes': '* diff=x merge=x filter=x\n', 'a.txt': text }),
  );
  const program = path.join(ws.home, 'program');
  ws.write({ [program]: { content: '#!/bin/sh\ntouch ~/ran\n', mode: 0o755 }, 'new.txt': 'x' });
  for (const key of [
    'core.fsmonitor',
    'diff.external',
    'diff.x.textconv',
    'diff.x.command',
    'merge.x.driver',
    'filter.x.clean',
    'filter.x.smudge',
  ])
    ws.git('config', key, `'${program}'`);
  for (const hook of ['post-index-change', 'reference-transaction']) ws.hook(hook, 'touch ~/ran');
  const before = ws.state('.', { skip: [] });
  await ws.overview();
  await ws.preview({ kind: 'checkpoint.rollback', target });
  await ws.preview({ kind: 'checkpoint.create' });
  await ws.preview({ kind: 'work.save' });
  expect(blockers(await ws.preview({ kind: 'checkpoint.revert', target: middle }))).toEqual(['conflicts-open']);
  expect([ws.exists(`${ws.home}/ran`), ws.state('.', { skip: [] })]).toEqual([false, before]);
});

it('works in a repository whose ids are SHA-256', async () => {
  const ws = await repository();
  ws.write({ '.git': null });
  execFileSync('git', ['init', '-q', '-b', 'main', '--object-format=sha256'], { cwd: ws.root, env: ws.env });
  ws.write({ 'a.txt': '1' });
  await ws.checkpoint({ phase: 1 });
  ws.save({ 'a.txt': '2', 'b.txt': 'b' });
  await ws.back('1');
  expect(ws.tree()).toBe(ws.tree('HEAD~2'));
});

it('says why a project has no checkpoints', async () => {
  const { ws } = await twoCommits();
  ws.write({ 'packages/a/x': '', '../plain/x': '' });
  const projects = [
    await addProject(ws.ctx, ws.at('packages/a')),
    await addProject(ws.ctx, ws.at('../plain')),
    personalProject(ws.ctx),
  ];
  const overviews = await Promise.all(projects.map((project) => readOverview(ws.ctx, project)));
  expect(overviews.map(({ unavailable }) => unavailable.code)).toEqual([
    'inside-repository',
    'not-a-repository',
    'personal-has-no-checkpoints',
  ]);
});
