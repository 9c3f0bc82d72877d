import { expect, it } from 'vitest';
import { capturing, FILE, pdf } from './support';

it('does not offer another branch’s text as the version to go back to', async () => {
  const ws = await capturing();
  const first = ws.commit({ [FILE]: pdf('One') });
  ws.commit({ [FILE]: pdf('Two') });
  await ws.edit({}, 'catch-up');
  ws.git('checkout', '-q', '-b', 'agent');
  ws.commit({ [FILE]: pdf('Gutted') });
  await ws.edit();
  ws.git('checkout', '-q', '-');
  await ws.edit();
  expect((await ws.timeline('pdf')).previous).toBe(first);
});

it('offers an edit that a checkout threw away', async () => {
  const ws = await capturing();
  ws.commit({ [FILE]: pdf('One') });
  await ws.edit({}, 'catch-up');
  await ws.edit({ [FILE]: pdf('Good work') });
  ws.git('checkout', '--', '.');
  await ws.edit();
  await ws.rollback('pdf', (await ws.timeline('pdf')).previous);
  expect(ws.read(FILE)).toBe(pdf('Good work'));
});

it('keeps on the timeline the id that a rollback says it came from', async () => {
  const ws = await capturing();
  const first = ws.commit({ [FILE]: pdf('One') });
  await ws.edit({}, 'catch-up');
  await ws.edit({ [FILE]: pdf('Bad') });
  await ws.rollback('pdf', first);
  const { versions, events } = await ws.timeline('pdf');
  expect(events[0].from).toMatch(/^edit:/);
  expect(versions.flatMap(({ id, aliases }) => [id, ...aliases])).toContain(events[0].from);
});

it.each([
  ['the command line', (ws) => ws.cli('skill', 'good', 'pdf', '--yes')],
  [
    'a request',
    async (ws) => ws.run({ kind: 'version.mark', skill: (await ws.timeline('pdf')).skill.id, version: 'current' }),
  ],
])('marks edits that nothing has captured yet as known good, from %s', async (_, mark) => {
  const ws = await capturing();
  ws.commit({ [FILE]: pdf('One') });
  ws.write({ [FILE]: pdf('Better') });
  await mark(ws);
  expect((await ws.timeline('pdf')).versions.map(({ current, good }) => [current, !!good])).toEqual([
    [false, false],
    [true, true],
  ]);
});
