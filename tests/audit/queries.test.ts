import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { changesOf } from '@/lib/audit/changes';
import { entryDetail, remarkOn } from '@/lib/audit/detail';
import { ONLY_ROLLBACKS, readFilter } from '@/lib/audit/filter';
import { listChoices, listEntries } from '@/lib/audit/list';
import { reportOn } from '@/lib/audit/report';
import { tallyEntries } from '@/lib/audit/tally';
import { verifyChain } from '@/lib/audit/verify';
import { makePlan } from '@/lib/plans';
import { personalProject } from '@/lib/projects/registry';
import { fill, reasons, trail } from '../support/audit';
import { skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const FILE = 'skills/a/SKILL.md';
const day = (date, hour = 12) => new Date(2026, 2, date, hour).toISOString();
const skill = (name) => ({ kind: 'skill', id: name, name, path: `skills/${name}` });

async function mixed() {
  const ws = await workspace({ git: false });
  const events = [
    { reason: 'first', time: day(1, 0) },
    { reason: 'second', time: day(2, 23), action: 'skill.snapshot', channel: 'hook', subject: skill('b') },
    { reason: 'third', time: day(3, 0), outcome: 'refused', actor: { name: 'Other', email: null, source: 'os' } },
    {
      reason: 'fourth',
      time: day(4),
      action: 'rule.rollback-all',
      subject: { kind: 'rule', id: 'r', name: 'api', path: '' },
    },
    { reason: 'fifth', time: day(4, 13), score: { before: 40, after: 70 } },
    {
      reason: 'sixth',
      time: day(5),
      action: 'checkpoint.rollback',
      hard: true,
      cost: 1.5,
      subject: { kind: 'repository', id: 'p', name: 'p', path: '' },
    },
  ];
  fill(ws, events.length, (at) => events[at]);
  fill({ ...ws, project: personalProject(ws.ctx) }, 1, () => ({ reason: 'personal', time: day(3) }));
  return ws;
}

it('filters by each field, and joins projects in order of time', async () => {
  const ws = await mixed();
  const cases = [
    [{ since: '2026-03-02', until: '2026/3/2' }, 'second'],
    [{ until: '2026-03-01' }, 'first'],
    [{ kind: 'Checkpoint' }, 'sixth'],
    [{ kind: 'rule' }, 'fourth'],
    [{ action: 'rollback', outcome: 'done' }, 'sixth fifth fourth first'],
    [{ action: 'skill.snapshot' }, 'second'],
    [{ subject: 'b' }, 'second'],
    [{ subject: ws.project.name }, 'sixth'],
    [{ actor: 'Other' }, 'third'],
    [{ channel: 'HOOK' }, 'second'],
    [{ outcome: 'refused', subject: 'b' }, ''],
    [{ source: 'teammate' }, ''],
    [{ since: '7d' }, ''],
  ];
  for (const [text, expected] of cases)
    expect(reasons(await trail(ws, text)).join(' '), JSON.stringify(text)).toBe(expected);
  const both = [ws.project.id, 'personal'];
  expect(reasons(await trail(ws, { until: '2026-03-03' }, both))).toEqual(['personal', 'third', 'second', 'first']);
  expect(listChoices(ws.ctx, { projects: both })).toEqual({
    subjects: ['a', 'api', 'b', ws.project.name],
    actors: ['Other', 'Test User'],
  });
});

it.each([
  [{ since: '2026-02-30' }, 'bad-date'],
  [{ until: '01/02/2026' }, 'bad-date'],
  [{ outcome: 'great' }, 'bad-filter'],
  [{ q: 'x'.repeat(201) }, 'bad-search'],
])('refuses the filter %j', (text, code) => {
  expect(() => readFilter({ now: Date.now }, [], text)).toThrow(code);
});

it('searches for text as text, in any letter case', async () => {
  const ws = await workspace({ git: false });
  const texts = ['100% "sure" \\ =1+1', 'Größe GEÄNDERT', 'a*b [c] ?', '回滚了技能', 'lone \ud800 half'];
  fill(ws, texts.length, (at) => ({ reason: texts[at] }));
  const queries = { '%': 0, '"SURE" \\': 0, 'geändert GRÖ': 1, '*': 2, '[c]': 2, '?': 2, 技能: 3, half: 4 };
  for (const [q, at] of Object.entries(queries)) expect(reasons(await trail(ws, { q })), q).toEqual([texts[at]]);
  expect(await trail(ws, { q: "' OR 1=1 --" })).toEqual([]);
});

it('pages by key with nothing skipped or repeated, whatever the times and however many arrive meanwhile', async () => {
  const ws = await workspace({ git: false });
  const projects = [ws.project, personalProject(ws.ctx)];
  const filter = { projects: projects.map(({ id }) => id) };
  const hours = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(hours, hours, fc.integer({ min: 1, max: 9 }), (first, second, limit) => {
    for (const [at, list] of [first, second].entries())
      fill({ ...ws, project: projects[at] }, list.length, (each) => ({ time: day(1, list[each]) }));
    const all = listEntries(ws.ctx, filter, { limit: 5000 }).entries;
    let page = listEntries(ws.ctx, filter, { limit });
    const paged = [...page.entries];
    fill(ws, 1, () => ({ time: day(2) }));
    while (page.next) {
      page = listEntries(ws.ctx, filter, { limit, before: page.next });
      paged.push(...page.entries);
    }
    expect(paged).toEqual(all);
    expect(all.map(({ time }) => time)).toEqual(
      all
        .map(({ time }) => time)
        .sort()
        .reverse(),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
  expect(() => listEntries(ws.ctx, filter, { limit: 1, before: '1; drop' })).toThrow('bad-page');
});

it('counts rollbacks by kind, subject and day, and reports on a period', async () => {
  const ws = await mixed();
  const filter = { projects: [ws.project.id, 'personal'], ...ONLY_ROLLBACKS };
  const counts = (by, label) =>
    tallyEntries(ws.ctx, filter, by)
      .map(({ latest, count }) => `${label(latest)} ${count}`)
      .sort();
  expect(counts(['kind'], ({ subject }) => subject.kind)).toEqual(['repository 1', 'rule 1', 'skill 3']);
  expect(counts(['subject'], ({ subject }) => subject.name)).toEqual(['a 1', 'a 2', 'api 1', 'p 1']);
  expect(counts(['day'], ({ time }) => new Date(time).getDate())).toEqual(['1 1', '3 1', '4 2', '5 1']);
  expect(reasons(listEntries(ws.ctx, { ...filter, hard: true }, { limit: 9 }).entries)).toEqual(['sixth']);
  expect(reportOn(ws.ctx, readFilter(ws.ctx, [ws.project.id], { since: '2026-03-03' }))).toMatchObject({
    rollbacks: 3,
    attempts: 1,
    scored: { count: 1, improved: 1 },
    cost: 1.5,
    byActor: [{ count: 3 }],
  });
});

it('opens an entry to its warnings, scores, diff and what undid it', async () => {
  const ws = await workspace();
  const old = ws.commit({ [FILE]: skillText('a', 'One.') });
  ws.commit({ [FILE]: 'No frontmatter.' });
  ws.write({ [FILE]: 'Edited by hand.' });
  await ws.rollback('a', old, 'worse');
  const undo = await ws.undo();
  const [undoEntry, { id }] = ws.entries();
  const detail = entryDetail(ws.ctx, id);
  expect(detail).toMatchObject({
    entry: { undoable: false, warnings: ['untracked-modifications'] },
    undo: { id: undoEntry.id },
  });
  expect(codes(detail.warnings)).toEqual(['untracked-modifications']);
  expect(detail.entry.score.after).toBeGreaterThan(detail.entry.score.before);
  expect(await (await changesOf(ws.ctx, detail.entry)).patch('SKILL.md')).toContain('-Edited by hand.');
  expect(entryDetail(ws.ctx, undoEntry.id).earlier.id).toBe(id);
  await ws.undo(undo.id);
  expect(ws.entries().map(({ undoneBy }) => undoneBy !== null)).toEqual([false, true, false]);
});

it('shows a hard rollback with its backup, and its diff after the plan has lost its store', async () => {
  const ws = await workspace();
  ws.commit({ 'app.txt': 'one\n' });
  ws.commit({ 'app.txt': 'two\n' });
  await ws.confirm(await makePlan(ws.ctx, ws.project, { kind: 'checkpoint.rollback', target: 'HEAD~1', hard: true }));
  ws.write({ '../home/.backstep/git-objects': null });
  const [entry] = ws.entries();
  expect([entry.hard, ws.git('show', `${entry.backup}:app.txt`)]).toEqual([true, 'two']);
  expect(await (await changesOf(ws.ctx, entry)).patch('app.txt')).toContain('-two\n+one');
});

it('adds notes and review marks as entries, and leaves the entry as it was', async () => {
  const ws = await mixed();
  const [{ id, hash }] = ws.entries();
  await remarkOn(ws.ctx, id, 'note', 'Asked why');
  expect((await ws.cli('audit', 'review', String(id), '--reason', 'Fine')).status).toBe(0);
  const { entry, remarks } = entryDetail(ws.ctx, id);
  expect([entry, reasons(remarks)]).toMatchObject([{ hash, reviewed: true, notes: 1 }, ['Asked why', 'Fine']]);
  expect(ws.entries().filter(({ reviewed }) => reviewed)).toHaveLength(1);
  expect(verifyChain(ws.ctx, ws.project.id)).toMatchObject({ valid: true, entries: 8 });
  await expect(remarkOn(ws.ctx, id, 'note', ' ')).rejects.toMatchObject({ code: 'note-empty' });
  await expect(remarkOn(ws.ctx, remarks[0].id, 'review')).rejects.toMatchObject({ code: 'entry-is-note' });
  await expect(remarkOn(ws.ctx, 999, 'review')).rejects.toMatchObject({ code: 'entry-not-found' });
});

it('takes the filters on the command line', async () => {
  const ws = await mixed();
  const listed = await ws.cli(
    'audit',
    'list',
    '--action',
    'rollback',
    '--since',
    '2026-03-04',
    '--search',
    'fif',
    '--json',
  );
  expect(listed.json()).toMatchObject({
    entries: [{ reason: 'fifth', actor: 'Test User', outcome: 'done' }],
    more: false,
  });
  expect((await ws.cli('audit', 'list', '--kind', 'checkpoint')).stdout).toMatch(
    /Git rollback +project +2 → 1 .*Done, Hard +sixth/,
  );
  const bad = await ws.cli('audit', 'list', '--since', 'soon', '--json');
  expect([bad.status, bad.json().error.code]).toEqual([2, 'bad-date']);
});
