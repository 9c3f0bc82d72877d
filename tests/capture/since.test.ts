import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { changedSince } from '@/lib/plans/since';
import { userFiles } from '../contract/scenarios';
import { blockers } from '../support/repository';
import { BEHAVIOR, PROSE } from '../support/rules';
import { skillText } from '../support/scratch';
import { capturing, FILE, pdf } from './support';

/** A time after everything so far, and before everything to come, even by a file system's coarse clock. */
async function moment() {
  await sleep(15);
  const time = Date.now();
  await sleep(15);
  return time;
}

const since = async (ws, time) => (await changedSince(ws.ctx, ws.project, time)).items;
const changes = async (ws, time) =>
  Object.fromEntries((await since(ws, time)).map(({ name, change }) => [name, change]));
const goBack = async (ws, time) =>
  ws.run({ kind: 'project.rollback', time, items: (await since(ws, time)).map(({ id }) => id) });
const onlyFiles = (ws) => Object.fromEntries(Object.entries(userFiles(ws)).filter(([, state]) => state !== 'folder'));

it('takes skills, files and rules back to a moment as one operation, with one undo', async () => {
  const ws = await capturing();
  const rule = (request) => ws.run({ scope: 'auditor', ...request });
  ws.commit({
    [FILE]: pdf('One'),
    'a/twin/SKILL.md': skillText('twin', 'A'),
    'b/twin/SKILL.md': skillText('twin', 'B'),
    'AGENTS.md': 'Same',
    'GEMINI.md': 'Doomed',
    [BEHAVIOR]: PROSE,
  });
  const { details } = await rule({ kind: 'rule.add', text: 'Be exact.' });
  await ws.edit({ 'CLAUDE.md': 'Uncommitted' }, 'catch-up');
  const [time, fine] = [await moment(), onlyFiles(ws)];

  await rule({ kind: 'rule.edit', group: details.rows[0].group, text: 'Be quick.' });
  await ws.edit({
    [FILE]: pdf('Two'),
    'CLAUDE.md': 'Worse',
    'GEMINI.md': null,
    'AGENTS.md': 'Away',
    '.claude/commands/new.md': 'New',
  });
  await ws.edit({
    'a/twin/SKILL.md': skillText('twin', 'A2'),
    'b/twin/SKILL.md': skillText('twin', 'B2'),
    'AGENTS.md': 'Same',
  });
  const broken = onlyFiles(ws);
  expect(await changes(ws, time)).toEqual({
    pdf: 'changed',
    twin: 'changed',
    'CLAUDE.md': 'changed',
    'GEMINI.md': 'deleted',
    '.claude/commands/new.md': 'added',
    'Be quick.': 'changed',
    [BEHAVIOR]: 'changed',
  });

  const count = ws.entries().length;
  await goBack(ws, time);
  expect([onlyFiles(ws), await changes(ws, time), ws.entries().length]).toEqual([fine, {}, count + 1]);
  expect((await ws.timeline('pdf')).events).toMatchObject([{ operation: ws.entries()[0].operation }]);
  await ws.undo();
  expect(onlyFiles(ws)).toEqual(broken);
  expect(await changes(ws, time)).toHaveProperty(['Be quick.']);
});

it('answers from git alone, and says where nothing is known', async () => {
  const ws = await capturing();
  ws.commit({ [FILE]: pdf('One'), 'AGENTS.md': 'Gone early', 'GEMINI.md': 'Gone late' });
  ws.commit({ 'AGENTS.md': null });
  ws.commit({ [FILE]: pdf('Two'), 'GEMINI.md': null, 'CLAUDE.md': 'New' });
  await ws.edit({ 'CLAUDE.local.md': 'Never seen before' }, 'catch-up');
  const time = Date.UTC(2026, 0, 2, 12);
  expect(await changes(ws, time)).toEqual({
    pdf: 'changed',
    'GEMINI.md': 'deleted',
    'CLAUDE.md': 'added',
    'CLAUDE.local.md': 'unknown',
  });
  expect(blockers(await ws.plan({ kind: 'project.rollback', time, items: [] }))).toEqual(['nothing-ticked']);
  await goBack(ws, time);
  expect(await changes(ws, time)).toEqual({ 'CLAUDE.local.md': 'unknown' });
  expect(ws.read('CLAUDE.local.md')).toBe('Never seen before');
});

it('gives back the files of any moment, after any edits', async () => {
  const places = [FILE, 'CLAUDE.md', '.claude/agents/a.md'];
  const edit = fc.tuple(fc.constantFrom(...places), fc.option(fc.constantFrom('One', 'Two', 'Three')));
  await fc.assert(
    fc.property(fc.array(edit, { minLength: 2, maxLength: 7 }), fc.nat(), async (edits, pick) => {
      const ws = await capturing();
      const moments = [];
      for (const [place, body] of edits) {
        await ws.edit({ [place]: body && pdf(`${body} of ${place}`) });
        moments.push({ time: await moment(), files: onlyFiles(ws) });
      }
      const { time, files } = moments[pick % moments.length];
      if ((await since(ws, time)).length > 0) await goBack(ws, time);
      expect(onlyFiles(ws)).toEqual(files);
    }),
    { numRuns: 10 },
  );
});

it('counts what a pull brought in from when it arrived, and not from when it was committed', async () => {
  const ws = await capturing();
  ws.commit({ [FILE]: pdf('One') });
  ws.git('checkout', '-q', '-b', 'theirs');
  ws.commit({ [FILE]: pdf('Two'), 'skills/new/SKILL.md': skillText('new', 'Pulled') });
  ws.git('checkout', '-q', '-');
  const time = Date.now() - 60_000;
  execFileSync('git', ['merge', '-q', '--ff-only', 'theirs'], { cwd: ws.root, env: ws.env });
  await ws.edit({}, 'catch-up');
  expect(await changes(ws, time)).toEqual({ pdf: 'changed', new: 'added' });
  expect(await changes(ws, Date.now() + 2000)).toEqual({});
  await goBack(ws, time);
  expect(ws.read(FILE)).toBe(pdf('One'));
});

it('is found in the audit log by the name of anything that it took back', async () => {
  const ws = await capturing();
  await ws.edit({ [FILE]: pdf('One'), 'AGENTS.md': 'One' }, 'catch-up');
  const time = await moment();
  await ws.edit({ [FILE]: pdf('Two'), 'AGENTS.md': 'Two' });
  await goBack(ws, time);
  const actions = async (...filter) =>
    (await ws.cli('audit', 'list', ...filter, '--json')).json().entries.map(({ action }) => action);
  expect(await actions('--search', 'agents.md')).toEqual(['project.rollback']);
  expect(await actions('--subject', 'pdf')).toEqual(['project.rollback']);
  expect(await actions('--subject', 'df')).toEqual([]);
  expect((await ws.cli('audit', 'export', '--format', 'csv')).stdout).toContain('.claude/skills/pdf, AGENTS.md');
});
