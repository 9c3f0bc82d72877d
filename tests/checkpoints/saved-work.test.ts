import { expect, it } from 'vitest';
import { blockers, fixFor, repository } from '../support/repository';

const lines = (...changes) => `${Object.assign([...'abcdefghijkl'], ...changes).join('\n')}\n`;

/** Every kind of uncommitted change, on files that the rollback does not touch. */
async function busy() {
  const ws = await repository();
  const target = ws.save({
    code: '1',
    partly: 'a',
    deleted: 'd',
    renamed: 'r',
    uncached: 'u',
    mode: 'm',
    '.gitignore': 'forced\n',
  });
  ws.save({ code: '2' });
  ws.write({
    partly: 'staged',
    deleted: null,
    forced: 'f',
    link: { link: 'code' },
    intent: 'i',
    mode: { content: 'm', mode: 0o755 },
  });
  ws.git('add', '-f', 'partly', 'forced', 'link');
  ws.git('mv', 'renamed', 'moved');
  ws.git('rm', '-q', '--cached', 'uncached');
  ws.git('add', '-N', 'intent');
  ws.write({ partly: 'unstaged' });
  return { ws, target };
}

it.each([false, true])(
  'blocks a rollback, is saved on request, and returns staged and unstaged apart (hard: %s)',
  async (hard) => {
    const { ws, target } = await busy();
    const [before, status] = [ws.everything(), ws.status()];
    const plan = await ws.planBack(target, { hard });
    await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'uncommitted-changes' });
    expect(ws.everything()).toEqual(before);

    const { id } = await ws.run(fixFor(plan, 'uncommitted-changes'));
    expect([ws.tree(), ws.status()]).toEqual([ws.tree(target), '']);
    expect((await ws.overview()).savedWork).toMatchObject([{ operation: id, returned: false }]);
    ws.git('gc', '-q', '--prune=now');
    await ws.run({ kind: 'work.return', operation: id });
    expect([ws.status(), ws.state(), ws.git('show', ':partly')]).toEqual([
      status,
      { ...before.files, code: ws.state().code },
      'staged',
    ]);
    expect((await ws.overview()).savedWork).toMatchObject([{ returned: true }]);
  },
);

it('saves and restores one file, or all, and undoes each', async () => {
  const { ws } = await busy();
  ws.write({ 'new/file.txt': 'untracked' });
  const before = [ws.status(), ws.state(), ws.head()];
  const preview = await ws.preview({ kind: 'work.save', paths: ['partly'] });
  expect(preview.files).toMatchObject([{ name: 'partly', lines: { before: ['unstaged'], added: ['a'] } }]);
  await ws.confirm(preview);
  expect([ws.read('partly'), ws.read('intent')]).toEqual(['a', 'i']);
  await ws.run({ kind: 'work.save' });
  expect([ws.status(), ws.exists('new'), ws.backups()]).toEqual(['', false, []]);
  expect(blockers(await ws.plan({ kind: 'work.save' }))).toEqual(['nothing-uncommitted']);
  await ws.undo();
  await ws.undo();
  expect([ws.status(), ws.state(), ws.head()]).toEqual(before);
});

it('merges saved work into a file that the rollback changed', async () => {
  const ws = await repository();
  const target = ws.save({ file: lines() });
  ws.save({ file: lines({ 0: 'rolled back' }) });
  ws.write({ file: lines({ 0: 'rolled back', 5: 'staged' }) });
  ws.git('add', 'file');
  ws.write({ file: lines({ 0: 'rolled back', 5: 'staged', 11: 'unstaged' }) });
  const { id } = await ws.back(target, { saveWork: true });
  await ws.run({ kind: 'work.return', operation: id });
  expect([ws.read('file'), `${ws.git('show', ':file')}\n`]).toEqual([
    lines({ 5: 'staged', 11: 'unstaged' }),
    lines({ 5: 'staged' }),
  ]);
});

it('asks where saved work conflicts, and saves what is in its way', async () => {
  const ws = await repository();
  const target = ws.save({ file: 'one\n' });
  ws.save({ file: 'two\n' });
  ws.write({ file: 'mine\n' });
  const request = { kind: 'work.return', operation: (await ws.back(target, { saveWork: true })).id };
  expect(blockers(await ws.plan(request))).toEqual(['conflicts-open']);
  ws.write({ file: 'newer\n' });
  await ws.run(fixFor(await ws.plan({ ...request, resolutions: { file: 'incoming' } }), 'uncommitted-changes'));
  expect(ws.read('file')).toBe('mine\n');
  await ws.undo();
  expect(ws.read('file')).toBe('newer\n');
});

it('saves an edit made since a rollback before undo replaces it, and leaves other edits', async () => {
  const ws = await repository();
  const target = ws.save({ file: 'one', other: 'x' });
  ws.save({ file: 'two' });
  await ws.back(target);
  ws.write({ file: 'edited since', other: 'mine' });
  const undo = await ws.undo();
  expect([ws.read('file'), ws.read('other'), undo.details.saved.map((file) => file.path)]).toEqual([
    'two',
    'mine',
    ['file'],
  ]);
  await ws.undo(undo.id);
  expect(ws.read('file')).toBe('edited since');
});

it('goes back to the checkpoint that HEAD is at by putting the uncommitted work away', async () => {
  const ws = await repository();
  const head = ws.phase(1, { file: 'one', '.gitignore': '' });
  ws.write({ file: 'the agent’s edit', '.gitignore': '.env\n', '.env': 'KEY=1' });
  const { id } = await ws.run(fixFor(await ws.planBack('1'), 'uncommitted-changes'));
  expect([ws.head(), ws.read('file'), ws.read('.env'), ws.status()]).toEqual([head, 'one', 'KEY=1', '']);
  await ws.undo(id);
  expect(ws.read('file')).toBe('the agent’s edit');
});
