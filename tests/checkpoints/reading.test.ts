import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { changesOfCommit, compare, compareFile, comparePatch } from '@/lib/checkpoints/compare';
import { WORK_TREE } from '@/lib/checkpoints/names';
import { readCommits } from '@/lib/checkpoints/timeline';
import { fileOfPlan, patchOfPlan, previewOf } from '@/lib/operations/preview';
import { repository } from '../support/repository';
import { PNG } from '../support/scratch';

it('lists checkpoints with their files changed, other tags on request, and uncommitted changes', async () => {
  const ws = await repository();
  ws.phase(1, { a: '1', b: '1', c: '1' }, 'Phase 001: Setup complete\n\nTasks: 8 completed\nCost: $0.85\nTime: 12m');
  ws.git('tag', 'v1');
  ws.phase(2, { a: '2', d: '1' });
  ws.write({ a: 'edited', b: null, e: 'new' });
  ws.git('add', 'e');
  const { checkpoints, uncommitted } = await ws.overview();
  expect(checkpoints).toMatchObject([
    { phase: 2, filesChanged: 2, previous: 'autopilot/phase-001-complete', current: true, cost: null },
    { phase: 1, filesChanged: 3, previous: null, current: false, cost: 0.85, tasks: 8 },
  ]);
  expect(uncommitted.files.map((file) => [file.path, file.change, file.staged])).toEqual([
    ['a', 'changed', false],
    ['b', 'removed', false],
    ['e', 'added', true],
  ]);
  expect((await ws.overview({ otherTags: true })).checkpoints.find((tag) => tag.name === 'v1')).toMatchObject({
    kind: 'other',
    abandoned: false,
  });
});

it('pages through commits, with checkpoints and rollbacks in their places', async () => {
  const ws = await repository();
  const commits = [
    ws.phase(1, { a: '0' }),
    ...[1, 2, 3].map((n) => ws.save({ a: `${n}` }, `feat: Step ${n} [002.${n}]`)),
  ];
  await ws.back('1', {}, 'why');
  const pages = [await readCommits(ws.ctx, ws.project, { limit: 2 })];
  ws.save({ a: 'made between two pages' });
  while (pages.at(-1).next) pages.push(await readCommits(ws.ctx, ws.project, { limit: 2, cursor: pages.at(-1).next }));
  const all = pages.flatMap((page) => page.commits);
  expect(all.slice(1).map((commit) => commit.id)).toEqual(commits.toReversed());
  expect(all.slice(0, 2)).toMatchObject([
    { made: { reason: 'why', toCommit: commits[0] }, revertible: false, rollbacks: [] },
    { made: null, revertible: true, rollbacks: [] },
  ]);

  const search = async (query) => (await readCommits(ws.ctx, ws.project, query)).commits.map((commit) => commit.id);
  const first = await readCommits(ws.ctx, ws.project, { search: 'step [002', limit: 2 });
  expect(await search({ search: 'step [002', cursor: first.next })).toEqual([commits[1]]);
  expect([await search({ search: commits[2].slice(0, 8) }), await search({ search: '--all' })]).toEqual([
    [commits[2]],
    [],
  ]);
  await expect(search({ cursor: '--all' })).rejects.toMatchObject({ code: 'revision-not-found' });
});

it('finds commits by their author', async () => {
  const ws = await repository();
  ws.save({ a: '1' }, 'Unrelated');
  const named = ws.save({ a: '2' }, 'Thank Grace');
  ws.git('commit', '-q', '--allow-empty', '-m', 'Tidy', '--author', 'Grace <g@example.com>');
  const first = await readCommits(ws.ctx, ws.project, { search: 'grace', limit: 1 });
  const second = await readCommits(ws.ctx, ws.project, { search: 'grace', cursor: first.next });
  expect([...first.commits, ...second.commits].map(({ id }) => id).sort()).toEqual([named, ws.head()].sort());
});

it('keeps a hard rollback in date order once its backup is restored', async () => {
  const ws = await repository();
  for (const n of [1, 2, 3]) ws.phase(n, { a: `${n}` });
  const abandoned = ws.head();
  const { backup } = (await ws.back('2', { hard: true })).details;
  await ws.run({ kind: 'checkpoint.restore', backup });
  expect((await readCommits(ws.ctx, ws.project)).commits.map((commit) => commit.rollbacks)).toMatchObject([
    [{ way: 'restore' }, { way: 'back', abandons: [abandoned] }],
    [],
    [],
  ]);
});

it('gives a listed commit the changes that a comparison does, be it the first or a merge', async () => {
  const ws = await repository();
  ws.save({ a: 'one\n', 'logo.png': PNG });
  ws.git('switch', '--quiet', '--create', 'side');
  ws.save({ b: 'side\n' });
  ws.git('switch', '--quiet', '-');
  ws.save({ a: 'two\n' });
  ws.git('merge', '--quiet', '--no-edit', 'side');
  const names = [];
  for (const { id, parents } of (await readCommits(ws.ctx, ws.project)).commits) {
    const files = await changesOfCommit(ws.ctx, ws.project, { commit: id, parent: parents[0] });
    expect(files).toEqual((await compare(ws.ctx, ws.project, { to: id })).files);
    names.push(files.map((file) => file.name));
  }
  expect(names.slice(0, 3)).toEqual([['b'], ['a'], ['a', 'logo.png']]);
  for (const bad of [{ commit: '--output=x' }, { commit: ws.git('rev-parse', 'HEAD'), parent: 'HEAD~' }])
    await expect(changesOfCommit(ws.ctx, ws.project, bad)).rejects.toMatchObject({ code: 'revision-not-found' });
});

it('compares any two points, the work tree included, without writing to the repository', async () => {
  const ws = await repository();
  const first = ws.save({ a: 'one\n', 'logo.png': PNG, run: 'x' });
  const second = ws.save({ a: 'one\ntwo\n', 'logo.png': null, run: { content: 'x', mode: 0o755 } });
  ws.write({ a: 'three\n', '-new': 'n\n' });
  const before = ws.state('.', { skip: [] });
  const rows = async (points) =>
    (await compare(ws.ctx, ws.project, points)).files.map((file) => [
      file.name,
      file.content,
      file.added,
      file.removed,
    ]);
  expect(await rows({ to: second })).toEqual([
    ['a', 'text', 1, 0],
    ['logo.png', 'binary', 0, 0],
    ['run', 'same', 0, 0],
  ]);
  expect(await rows({ to: WORK_TREE })).toEqual([
    ['-new', 'text', 1, 0],
    ['a', 'text', 1, 2],
  ]);
  expect(await rows({ to: first })).toHaveLength(3);
  const points = { from: WORK_TREE, to: first, file: 'a' };
  expect((await compareFile(ws.ctx, ws.project, points)).lines).toMatchObject({ before: ['three'], added: ['one'] });
  expect(ws.state('.', { skip: [] })).toEqual(before);
  execFileSync('git', ['apply'], { cwd: ws.root, env: ws.env, input: await comparePatch(ws.ctx, ws.project, points) });
  expect(ws.read('a')).toBe('one\n');
  for (const to of ['--all', 'HEAD..', '^HEAD', 'HEAD:a'])
    await expect(rows({ to })).rejects.toMatchObject({ code: 'revision-not-found' });
  for (const file of ['', '../x', 'a/../../x', 'nowhere', '/etc'])
    await expect(compareFile(ws.ctx, ws.project, { ...points, file })).rejects.toMatchObject({
      code: 'file-not-in-plan',
    });
});

it('previews many files with true counts, reads each on demand, and copies none into its store', async () => {
  const ws = await repository();
  const files = (text) => Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`f${100 + at}`, text]));
  const target = ws.save(files('a\nb\n'));
  ws.save(files('c\n'));
  const plan = await ws.planBack(target);
  const last = (await previewOf(ws.ctx, plan)).files.at(-1);
  expect(last).toMatchObject({ name: 'f199', content: 'deferred', added: 2, removed: 1 });
  expect((await fileOfPlan(ws.ctx, plan, 'f199')).lines).toMatchObject({ before: ['c'], added: ['a', 'b'] });
  expect(await patchOfPlan(ws.ctx, plan, 'f199')).toContain('-c\n+a\n+b\n');
  expect(ws.ctx.db.connection.prepare('SELECT count(*) AS n FROM contents').get().n).toBe(0);
});
