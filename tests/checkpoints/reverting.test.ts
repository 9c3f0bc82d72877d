import { expect, it } from 'vitest';
import { phaseFile, phaseText } from '../support/autopilot';
import { blockers, repository, warnings } from '../support/repository';

const text = (top, bottom) => `${top}\n1\n2\n3\n4\n5\n6\n${bottom}\n`;

async function conflicting() {
  const ws = await repository();
  ws.save({ file: text('earlier', 'end'), other: 'x' });
  const target = ws.save({ file: text('reverted', 'end'), added: 'new\n' });
  ws.save({ file: text('later', 'later end'), added: 'edited later\n' });
  ws.write({ other: 'unstaged' });
  return { ws, request: { kind: 'checkpoint.revert', target } };
}

it('lists conflicts without touching anything, so stopping there is a real abort', async () => {
  const { ws, request } = await conflicting();
  const before = ws.state('.', { skip: [] });
  const plan = await ws.plan(request);
  expect(plan.details.conflicts).toEqual([
    { path: 'added', merged: 'edited later\n', hasCurrent: true, hasIncoming: false, choice: null },
    {
      path: 'file',
      merged: text('<<<<<<< current\nlater\n=======\nearlier\n>>>>>>> incoming', 'later end'),
      hasCurrent: true,
      hasIncoming: true,
      choice: null,
    },
  ]);
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'conflicts-open' });
  expect(ws.state('.', { skip: [] })).toEqual(before);
});

it.each([
  ['current', text('later', 'later end')],
  ['incoming', text('earlier', 'end')],
  [{ text: 'by hand\n' }, 'by hand\n'],
])('takes a choice for each file, and leaves unstaged edits in others: %j', async (choice, expected) => {
  const { ws, request } = await conflicting();
  const before = ws.state();
  await ws.run({ ...request, resolutions: { file: choice, added: 'incoming' } });
  expect([ws.read('file'), ws.exists('added'), ws.read('other'), ws.git('diff', 'HEAD', '--name-only')]).toEqual([
    expected,
    false,
    'unstaged',
    'other',
  ]);
  await ws.undo();
  expect(ws.state()).toEqual(before);
});

it.each(['<<<<<<< current', '<<<<<<< HEAD', '=======\r', '||||||| base', '>>>>>>> 1a2b3c4', '\uFEFF<<<<<<<'])(
  'refuses a text with the marker %j',
  async (marker) => {
    const { ws, request } = await conflicting();
    const plan = await ws.plan({ ...request, resolutions: { file: { text: `${marker}\nx\n` }, added: 'current' } });
    expect(plan.checks.filter((check) => check.level === 'blocking')).toMatchObject([
      { code: 'markers-left', params: { path: 'file', line: 1, marker: marker.trim() } },
    ]);
  },
);

it('takes a marker that is the file’s own text, and warns of no loss where the whole change conflicts', async () => {
  const ws = await repository();
  const manual = (word) => `Markers\n=======\n<<<<<<< HEAD\n${word}\n`;
  const [, target] = ['1', '2', '3'].map((word) => ws.save({ manual: manual(word) }));
  const request = { kind: 'checkpoint.revert', target };
  expect(warnings(await ws.plan({ ...request, resolutions: { manual: 'incoming' } }))).toEqual([]);
  await ws.run({ ...request, resolutions: { manual: { text: manual('4') } } });
  expect(ws.read('manual')).toBe(manual('4'));
});

it('warns where taking the other side drops later work that does not conflict', async () => {
  const { ws, request } = await conflicting();
  const { checks } = await ws.plan({ ...request, resolutions: { file: 'incoming', added: 'incoming' } });
  expect(checks.filter((check) => check.level === 'warning')).toMatchObject([
    { code: 'take-drops-more', params: { paths: 'file' } },
  ]);
});

it.each([
  ['current', ['keep', 'thing/inner']],
  ['incoming', ['keep', 'thing']],
])('chooses between a folder and a file: %s', async (choice, expected) => {
  const ws = await repository();
  ws.save({ thing: 'a file', keep: 'k' });
  const target = ws.save({ thing: null, keep: 'changed' });
  ws.save({ 'thing/inner': 'x' });
  await ws.run({ kind: 'checkpoint.revert', target, resolutions: { thing: choice } });
  expect([ws.tracked(), ws.status()]).toEqual([expected, '']);
});

it('follows a rename, and says so when a commit is reverted already', async () => {
  const ws = await repository();
  ws.save({ old: text('a', 'z') });
  const target = ws.save({ old: text('b', 'z') });
  ws.save({ old: null, new: text('b', 'z') });
  await ws.run({ kind: 'checkpoint.revert', target });
  expect(ws.read('new')).toBe(text('a', 'z'));
  expect(blockers(await ws.plan({ kind: 'checkpoint.revert', target }))).toEqual(['no-effect']);
});

it('reverts every commit of a task, and marks the task pending', async () => {
  const ws = await repository();
  ws.save({ [phaseFile(3)]: phaseText(3, true), '.autopilot/progress.md': 'log\n' });
  for (const [name, task] of [
    ['a', '003.1'],
    ['b', '003.10'],
    ['c', '3.1'],
    ['d', '003.2'],
  ])
    ws.save({ [name]: name, '.autopilot/progress.md': `log ${name}\n` }, `feat: ${name} [${task}]`);
  await ws.run({ kind: 'checkpoint.revert', target: '3.1' });
  expect([[...'abcd'].filter(ws.exists), ws.read('.autopilot/progress.md'), ws.status()]).toEqual([
    ['b', 'd'],
    'log d\n',
    '',
  ]);
  expect(ws.read(phaseFile(3)).match(/Status:\*\* .+/g)).toEqual([
    'Status:** ✅ Complete',
    'Status:** ⏳ Pending',
    'Status:** ✅ Done',
  ]);
  expect(ws.read('.autopilot/STATE.md')).toContain('/autopilot:cockpit --task=3.1');
  await expect(ws.plan({ kind: 'checkpoint.revert', target: '3.3' })).rejects.toMatchObject({ code: 'task-not-found' });
});

it('finds a task by the hash in its phase file where no subject names it', async () => {
  const ws = await repository();
  ws.save({ base: 'x' });
  ws.write({ [phaseFile(1)]: phaseText(1, true, ws.save({ a: 'a' }).slice(0, 7)) });
  await ws.run({ kind: 'checkpoint.revert', target: '1.2' });
  expect(ws.tracked()).toEqual(['base']);
});
