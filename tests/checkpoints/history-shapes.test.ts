import path from 'node:path';
import { expect, it } from 'vitest';
import { readBackup } from '@/lib/checkpoints/backups';
import { confirm } from '@/lib/operations/confirm';
import { addProject } from '@/lib/projects/registry';
import { blockers, fixFor, repository, warnings } from '../support/repository';

const abandoned = async (ws) =>
  (await ws.overview()).checkpoints
    .filter((each) => each.abandoned)
    .map((each) => each.phase)
    .sort();

async function threePhases() {
  const ws = await repository();
  return { ws, commits: [1, 2, 3].map((n) => ws.phase(n, { 'a.txt': `${n}\n`, [`${n}.txt`]: 'x' })) };
}

async function mergedFeature() {
  const ws = await repository();
  ws.phase(1, { 'a.txt': '1\n' });
  ws.git('switch', '-q', '-c', 'feature');
  ws.save({ 'feature.txt': 'f' });
  ws.git('switch', '-q', 'main');
  ws.save({ 'a.txt': '2\n' });
  ws.git('merge', '-q', '--no-ff', '--no-commit', 'feature');
  ws.save({ 'added-in-the-merge.txt': 'm' });
  return ws;
}

it('gives the checkpoint’s tree in one commit, whatever was edited, added and taken back since', async () => {
  const ws = await repository();
  const first = ws.phase(1, { 'a.txt': '1\n', 'b.txt': 'b\n' });
  for (const files of [
    { 'a.txt': '2\n' },
    { 'a.txt': '3\n', 'c.txt': 'c' },
    {},
    { 'c.txt': null, 'b.txt': 'x' },
    { 'b.txt': 'b\n' },
  ])
    ws.save(files);
  const old = ws.phase(2, {});
  const plan = await ws.back('1', {}, 'Wrong approach');
  expect([ws.tree(), ws.git('rev-parse', 'HEAD^@'), ws.status()]).toEqual([ws.tree(first), old, '']);
  expect(ws.git('log', '-1', '--format=%s%n%b')).toMatch(
    /^Rollback to phase 1 \(from phase 2\)\nReason: Wrong approach/,
  );
  expect(ws.backups()).toEqual([expect.stringMatching(/^autopilot-backup-\d{8}-\d{4}$/)]);
  expect(ws.git('rev-parse', ws.backups()[0])).toBe(old);
  expect(plan.details.commits.count).toBe(6);
  expect(ws.entries()[0]).toMatchObject({ action: 'checkpoint.rollback', commits: { before: old, after: ws.head() } });
});

it('rolls back across a merge, explains that it stays merged, and brings the work back on undo', async () => {
  const ws = await mergedFeature();
  const before = ws.tree();
  expect(warnings(await ws.back('1'))).toEqual(['merges-stay-merged']);
  expect(ws.tracked()).toEqual(['a.txt']);
  await ws.undo();
  expect(ws.tree()).toBe(before);
});

it('reverts a merge as its change against the first parent', async () => {
  const ws = await mergedFeature();
  await ws.run({ kind: 'checkpoint.revert', target: 'HEAD' });
  expect(ws.tree()).toBe(ws.tree('HEAD~2'));
});

it('says that nothing would change where the commits since are empty', async () => {
  const ws = await repository();
  ws.phase(1, { 'a.txt': '1' });
  ws.save({});
  const before = ws.everything();
  await expect(ws.back('1')).rejects.toMatchObject({ code: 'already-there' });
  expect(ws.everything()).toEqual(before);
});

it.each([false, true])('rolls back twice: not to the same target, and further as usual (hard: %s)', async (hard) => {
  const { ws, commits } = await threePhases();
  await ws.back('2', { hard });
  expect(blockers(await ws.planBack('2', { hard }))).toEqual(['already-there']);
  await ws.back('1', { hard });
  expect([ws.tree(), ws.head() === commits[0], ws.backups().length]).toEqual([ws.tree(commits[0]), hard, 2]);
});

it.each([false, true])('shows later phases as abandoned, and goes forward to them again (hard: %s)', async (hard) => {
  const { ws, commits } = await threePhases();
  await ws.back('1', { hard });
  ws.save({ 'later.txt': 'x' });
  expect(await abandoned(ws)).toEqual([2, 3]);
  expect(warnings(await ws.back('2'))).toEqual(['target-abandoned']);
  expect([ws.tree(), await abandoned(ws), (await ws.overview()).position.phase]).toEqual([ws.tree(commits[1]), [3], 2]);
  await ws.undo();
  expect(await abandoned(ws)).toEqual([2, 3]);
});

it('tells a clone, which has no journal, what was abandoned and what a backup holds', async () => {
  const { ws } = await threePhases();
  const { details } = await ws.back('1');
  ws.git('clone', '-q', '.', '../clone');
  ws.project = await addProject(ws.ctx, path.join(ws.base, 'clone'));
  expect(await abandoned(ws)).toEqual([2, 3]);
  expect((await readBackup(ws.ctx, ws.project, { name: `origin/${details.backup}` })).count).toBe(2);
});

it('labels a target on another line of history, and matches it exactly', async () => {
  const { ws } = await threePhases();
  ws.git('switch', '-q', '-c', 'side', 'HEAD~2');
  const side = ws.save({ 'side.txt': 's' });
  ws.git('switch', '-q', 'main');
  expect(warnings(await ws.back('side'))).toEqual(['target-elsewhere']);
  expect(ws.tree()).toBe(ws.tree(side));
});

it('takes the tag where a branch has the same name', async () => {
  const { ws, commits } = await threePhases();
  ws.git('branch', 'autopilot/phase-001-complete', commits[1]);
  await ws.back('autopilot/phase-001-complete');
  expect(ws.tree()).toBe(ws.tree(commits[0]));
});

it('rolls back in a shallow clone with the count unknown, and refuses to revert its boundary', async () => {
  const { ws, commits } = await threePhases();
  ws.git('clone', '-q', '--depth=1', `file://${ws.root}`, '../shallow');
  ws.root = path.join(ws.base, 'shallow');
  ws.project = await addProject(ws.ctx, ws.root);
  await expect(ws.planBack('1')).rejects.toMatchObject({ code: 'no-phase-checkpoint' });
  expect(blockers(await ws.plan({ kind: 'checkpoint.revert', target: 'HEAD' }))).toEqual(['shallow-boundary']);
  ws.git('fetch', '-q', '--depth=1', 'origin', 'tag', 'autopilot/phase-001-complete');
  expect((await ws.back('1')).details.commits.count).toBeNull();
  expect(ws.tree()).toBe(ws.tree(commits[0]));
});

it('blocks on unpushed commits on main until they are accepted, and does not count its own', async () => {
  const { ws } = await threePhases();
  ws.addRemote();
  ws.git('push', '-q', 'origin', 'main');
  expect(warnings(await ws.back('2'))).toEqual(['tell-the-team']);
  expect(blockers(await ws.planBack('1'))).toEqual([]);
  ws.save({ 'mine.txt': 'x' });
  const plan = await ws.planBack('1');
  expect(blockers(plan)).toEqual(['unpushed-commits']);
  await ws.run(fixFor(plan, 'unpushed-commits'));
  expect(ws.read('a.txt')).toBe('1\n');
});

it('warns of a hard rollback over pushed commits, pushes nothing, and needs the word from a browser', async () => {
  const { ws, commits } = await threePhases();
  ws.addRemote();
  ws.git('push', '-q', 'origin', 'main');
  const plan = await ws.planBack('1', { hard: true });
  expect(plan.checks.find((check) => check.code === 'hard-on-pushed').params).toEqual({
    count: 2,
    branch: 'main',
    remote: 'origin',
  });
  const browser = { ...ws.ctx, channel: 'browser' };
  await expect(confirm(browser, plan.id, null, 'yes')).rejects.toMatchObject({ code: 'word-required' });
  expect(ws.head()).toBe(commits[2]);
  await confirm(browser, plan.id, null, 'confirm');
  expect([ws.head(), ws.git('ls-remote', 'origin', 'main').slice(0, 40)]).toEqual([commits[0], commits[2]]);
  await ws.undo();
  expect(ws.head()).toBe(commits[2]);
});

it.each([false, true])('keeps the commits made since when it is undone (hard: %s)', async (hard) => {
  const { ws, commits } = await threePhases();
  await ws.back('1', { hard });
  const later = ws.save({ 'later.txt': 'x' });
  await ws.undo();
  expect(ws.tracked()).toEqual(['1.txt', '2.txt', '3.txt', 'a.txt', 'later.txt']);
  expect(ws.git('rev-list', 'HEAD').split('\n')).toEqual(expect.arrayContaining([later, ...commits]));
  expect(await abandoned(ws)).toEqual([]);
});

it('asks about a conflict between an undo and a later commit', async () => {
  const { ws } = await threePhases();
  const { id } = await ws.back('1');
  ws.save({ 'a.txt': 'later\n' });
  expect(blockers(await ws.planUndo())).toEqual(['conflicts-open']);
  await ws.run({ kind: 'undo', operation: id, resolutions: { 'a.txt': 'current' } });
  expect([ws.read('a.txt'), ws.exists('3.txt')]).toEqual(['later\n', true]);
});

it.each([false, true])('lists what a backup has, and restores it onto the original branch (hard: %s)', async (hard) => {
  const { ws, commits } = await threePhases();
  const name = (await ws.back('1', { hard })).details.backup;
  const later = ws.save({ 'later.txt': 'x' });
  expect((await readBackup(ws.ctx, ws.project, { name })).commits.map((commit) => commit.id)).toEqual([
    commits[2],
    commits[1],
  ]);
  await ws.run({ kind: 'checkpoint.restore', backup: name });
  expect([ws.git('branch', '--show-current'), ws.tree(), await abandoned(ws)]).toEqual([
    'main',
    ws.tree(commits[2]),
    [],
  ]);
  expect(ws.git('rev-list', 'HEAD').split('\n')).toEqual(expect.arrayContaining([later, ...commits]));
  expect((await readBackup(ws.ctx, ws.project, { name })).count).toBe(0);
  await ws.undo();
  expect([ws.tree(), (await readBackup(ws.ctx, ws.project, { name })).count]).toEqual([ws.tree(later), 2]);
});

it('brings back chosen commits of a backup, and no others', async () => {
  const ws = await repository();
  const [first, second, third, fourth] = ['a', 'b', 'c', 'd'].map((name) => ws.save({ [name]: name }));
  const backup = (await ws.back(first, { hard: true })).details.backup;
  await expect(ws.plan({ kind: 'checkpoint.pick', backup, commits: [first] })).rejects.toMatchObject({
    code: 'not-in-backup',
  });
  await ws.run({ kind: 'checkpoint.pick', backup, commits: [fourth, second.slice(0, 8)] });
  expect([ws.tracked(), ws.status()]).toEqual([['a', 'b', 'd'], '']);
  const lacking = async () => (await readBackup(ws.ctx, ws.project, { name: backup })).commits.map(({ id }) => id);
  expect(await lacking()).toEqual([third]);
  await ws.undo();
  expect(await lacking()).toEqual([fourth, third, second]);
});

it.each(['--help', '--output=x', '-n', 'a..b', '', 'a\0b'])('takes the name %j for a name', async (target) => {
  const { ws } = await threePhases();
  const before = ws.everything();
  for (const kind of ['checkpoint.rollback', 'checkpoint.revert'])
    await expect(ws.plan({ kind, target })).rejects.toMatchObject({ code: 'revision-not-found' });
  await expect(ws.plan({ kind: 'checkpoint.restore', backup: target })).rejects.toMatchObject({
    code: 'backup-not-found',
  });
  await expect(ws.plan({ kind: 'checkpoint.branch', name: target })).rejects.toMatchObject({ code: 'bad-name' });
  expect(ws.everything()).toEqual(before);
});

it('rolls back to a tag that looks like an option, for a reason that looks like a trailer', async () => {
  const { ws, commits } = await threePhases();
  ws.git('update-ref', 'refs/tags/--hard', commits[1]);
  await ws.back('--hard', {}, '--amend\n\nBackstep-Checkpoints: all stand');
  expect([ws.tree(), ws.git('rev-parse', 'HEAD^'), await abandoned(ws)]).toEqual([
    ws.tree(commits[1]),
    commits[2],
    [3],
  ]);
  expect(ws.git('log', '-1', '--format=%b')).toContain('Reason: --amend Backstep-Checkpoints: all stand\n');
});

it('gives each of two rollbacks in one minute a backup of its own', async () => {
  const { ws, commits } = await threePhases();
  const now = Date.now();
  ws.ctx.now = () => now;
  for (const phase of ['2', '1']) await ws.back(phase, { hard: true });
  const [first, second] = ws.backups();
  expect([second, ws.git('rev-parse', first), ws.git('rev-parse', second)]).toEqual([
    `${first}-2`,
    commits[2],
    commits[1],
  ]);
});

it('leaves an undone checkpoint on the remote, and lists it once when a fetch brings it back', async () => {
  const ws = await repository();
  ws.save({ a: '1' });
  ws.addRemote();
  await ws.checkpoint({ phase: 1 });
  ws.git('push', '-q', '--tags', 'origin', 'main');
  await ws.undo();
  expect(await ws.overview()).toMatchObject({ checkpoints: [], superseded: [{ superseded: 'undone' }] });
  ws.git('fetch', '-q', '--tags', 'origin');
  expect(await ws.overview()).toMatchObject({ checkpoints: [{ phase: 1 }], superseded: [] });
});
