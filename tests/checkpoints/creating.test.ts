import fs from 'node:fs';
import { expect, it } from 'vitest';
import { phaseFile, phaseText } from '../support/autopilot';
import { blockers, fixFor, repository } from '../support/repository';

const TAG = 'autopilot/phase-001-complete';

async function started() {
  const ws = await repository();
  ws.save({ 'a.txt': '1\n' });
  return ws;
}

const pushTags = (ws, config = { autoPushTags: true }) =>
  ws.write({ [`${ws.home}/.claude/autopilot/config.json`]: JSON.stringify(config) });

it('tags a phase with Autopilot’s name and message, with the state in the commit', async () => {
  const ws = await started();
  ws.write({ 'a.txt': '2\n', [phaseFile(1)]: phaseText(1, true) });
  await ws.checkpoint({ phase: 1 }, '# gate passed');
  expect(ws.git('for-each-ref', '--format=%(objecttype) %(contents)', `refs/tags/${TAG}`)).toMatch(
    /^tag Phase 1 complete\n\nReason: # gate passed\nTimestamp: \d{4}-.+Z\nTasks completed: 2\nCost: \$0\.50$/,
  );
  expect(ws.git('log', '-1', '--format=%s', TAG)).toBe('chore: checkpoint before phase 1 complete');
  expect(ws.git('show', `${TAG}:.autopilot/STATE.md`)).toMatch(
    /lastCheckpoint:\*\* autopilot\/phase-001-complete\n.*\n.*Reason:\*\* # gate passed/,
  );
  expect(ws.status()).toBe('');
  expect((await ws.overview()).checkpoints).toMatchObject([
    { phase: 1, phaseName: 'Part 1', reason: '# gate passed', tasks: 2, cost: 0.5, current: true },
  ]);
});

it('only tags where nothing is uncommitted, and creates no .autopilot', async () => {
  const ws = await started();
  const [head, files] = [ws.head(), ws.state()];
  await ws.checkpoint({ build: true });
  await ws.checkpoint({ build: '1.0.0' });
  expect([ws.git('tag'), ws.head(), ws.state()]).toEqual([
    'autopilot/build-complete\nautopilot/build-complete-v1.0.0',
    head,
    files,
  ]);
  expect((await ws.overview()).checkpoints[0]).toMatchObject({ kind: 'build', reason: null, tasks: null, cost: null });
});

it('makes two checkpoints in one minute', async () => {
  const ws = await started();
  ws.ctx.now = () => new Date(2026, 0, 29, 14, 30).getTime();
  await ws.checkpoint();
  await ws.checkpoint();
  expect(ws.git('tag').split('\n')).toEqual([
    'autopilot/checkpoint-20260129-1430',
    'autopilot/checkpoint-20260129-1430-2',
  ]);
});

it('moves a phase’s name when it is completed again, and keeps the earlier tag', async () => {
  const ws = await started();
  await ws.checkpoint({ phase: 1 });
  const earlier = ws.git('rev-parse', TAG);
  ws.write({ 'a.txt': 'second attempt\n' });
  const { id } = await ws.checkpoint({ phase: 1 });
  const [{ name, revision }] = (await ws.overview()).superseded;
  expect([name, ws.git('rev-parse', revision)]).toEqual([TAG, earlier]);
  ws.save({ 'a.txt': 'later\n' });
  await ws.back('1');
  expect(ws.read('a.txt')).toBe('second attempt\n');
  await ws.undo(id);
  expect([ws.git('rev-parse', TAG), ws.read('a.txt')]).toEqual([earlier, 'second attempt\n']);
});

it('lists new files, and leaves out secrets, huge files and nested repositories unless they are ticked', async () => {
  const ws = await started();
  ws.git('config', 'status.showUntrackedFiles', 'no');
  ws.git('init', '-q', 'nested');
  const key = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
  ws.write({
    '.env': 'K=1',
    '.env.example': 'K=',
    id_rsa: 'k',
    'notes.txt': key,
    'node_modules/x/i.js': '',
    'src/new.js': 'x',
    '-rf': 'x',
    'draft.md': 'x',
    'dump.sql': '',
  });
  fs.truncateSync(ws.at('dump.sql'), 11 * 1024 * 1024);
  ws.git('add', '.env');
  const { details } = await ws.checkpoint({ include: ['id_rsa'], exclude: ['draft.md'] });
  expect(
    Object.fromEntries(details.newFiles.filter((file) => !file.included).map((file) => [file.path, file.caution])),
  ).toEqual({
    '.env': 'secret',
    'notes.txt': 'secret',
    'dump.sql': 'huge',
    nested: 'repository',
    'node_modules/x/i.js': 'dependencies',
    'draft.md': null,
  });
  expect(ws.tracked()).toEqual(['-rf', '.env.example', 'a.txt', 'id_rsa', 'src/new.js']);
  expect(ws.git('diff', '--cached', '--name-only')).toBe('.env');
});

it('is undone into the uncommitted work that it was, and redone', async () => {
  const ws = await started();
  ws.write({ 'a.txt': 'staged\n', 'b.txt': 'b' });
  ws.git('add', 'a.txt');
  ws.write({ 'a.txt': 'and more\n' });
  const before = [ws.head(), ws.status(), ws.state()];
  await ws.checkpoint({ phase: 1 });
  const made = ws.head();
  ws.git('gc', '-q', '--prune=now');
  const undo = await ws.undo();
  expect([ws.head(), ws.status(), ws.state(), ws.git('tag'), ws.git('show', ':a.txt')]).toEqual([
    ...before,
    '',
    'staged',
  ]);
  await ws.undo(undo.id);
  expect([ws.head(), ws.status(), ws.git('tag')]).toEqual([made, '', TAG]);
});

it('pushes the tag if that is set, reports a remote that has another, and replaces it only on request', async () => {
  const ws = await started();
  ws.addRemote();
  const onRemote = () => ws.git('ls-remote', '--refs', 'origin').split('\t')[0];
  await ws.checkpoint();
  expect(onRemote()).toBe('');
  pushTags(ws, { defaults: { autoPushTags: true } });
  expect((await ws.checkpoint({ phase: 1 })).reports).toMatchObject([{ code: 'tag-pushed' }]);
  const first = onRemote();

  ws.write({ 'a.txt': '2\n' });
  const again = await ws.checkpoint({ phase: 1 });
  expect([again.reports[0].code, onRemote()]).toEqual(['push-failed', first]);
  await ws.undo();
  await ws.run(fixFor(again, 'remote-keeps-tag'));
  expect([onRemote(), onRemote() === first]).toEqual([ws.git('rev-parse', TAG), false]);
});

it('stands where there is no remote, or the push fails', async () => {
  const ws = await started();
  pushTags(ws);
  expect((await ws.checkpoint({ phase: 1 })).checks).toMatchObject([{ code: 'no-remote' }]);
  ws.write({ [ws.addRemote()]: null });
  expect((await ws.checkpoint({ phase: 2 })).reports).toMatchObject([{ level: 'warning', code: 'push-failed' }]);
  expect(ws.git('tag').split('\n')).toHaveLength(2);
});

it('flags a complete phase that has no tag, and tags it where it ended', async () => {
  const ws = await started();
  const end = ws.save({ [phaseFile(1)]: phaseText(1, true) }, 'feat: last step [001.2]');
  ws.save({ [phaseFile(2)]: phaseText(2, false) }, 'feat: next [002.1]');
  const { untagged } = await ws.overview();
  expect(untagged).toEqual([{ phase: 1, name: 'Part 1', commit: end }]);
  await ws.checkpoint({ phase: 1, at: end });
  expect([ws.git('rev-parse', `${TAG}^{commit}`), (await ws.overview()).untagged, ws.status()]).toEqual([end, [], '']);
});

it('refuses a phase or a version that cannot be in a name', async () => {
  const ws = await started();
  for (const phase of [0, 1.5, 1000])
    await expect(ws.checkpoint({ phase })).rejects.toMatchObject({ code: 'bad-phase' });
  for (const build of ['a b', '../x', 'v1.lock'])
    await expect(ws.checkpoint({ build })).rejects.toMatchObject({ code: 'bad-name' });
  expect(blockers(await ws.plan({ kind: 'checkpoint.create', build: '--force' }))).toEqual([]);
});
