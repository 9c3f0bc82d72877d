import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { findVersion } from '@/lib/skills/history';
import { timeIn } from '@/lib/skills/manifest/entry';
import { nextVersion } from '@/lib/skills/manifest/numbering';
import { skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const FILE = 'skills/a/SKILL.md';
const SNAPSHOTS = '.skill-compass/a/snapshots';
const long = (word) => skillText('a', `${'A line that stays.\n'.repeat(20)}${word}`);

describe('from git', () => {
  it('has a row for each commit that changed the folder, with author, note and date', async () => {
    const ws = await workspace();
    const first = ws.commit({ [FILE]: 'one' }, 'First');
    ws.commit({ 'README.md': 'elsewhere' });
    const second = ws.commit({ 'skills/a/run.sh': 'beside' }, ':100644 looks like a raw line');
    expect((await ws.timeline('a')).versions).toMatchObject([
      { row: 1, id: first, author: 'Test User', note: 'First', time: Date.UTC(2026, 0, 1), current: false },
      { row: 2, id: second, note: ':100644 looks like a raw line', current: true },
    ]);
  });

  it('follows renames but not copies, and takes a merge as one change', async () => {
    const ws = await workspace();
    const first = ws.commit({ 'old/a/SKILL.md': long('one') });
    ws.move('old/a', 'skills/a');
    const moved = ws.commit({ [FILE]: long('two') });
    const copied = ws.commit({ 'skills/copy/SKILL.md': long('two') });
    ws.git('checkout', '-qb', 'side');
    for (const word of ['three', 'four']) ws.commit({ [FILE]: long(word) });
    ws.git('checkout', '-q', 'main');
    ws.git('merge', '-q', '--no-ff', '--no-commit', 'side');
    const merge = ws.commit();
    expect([await ws.ids('skills/a'), await ws.ids('copy')]).toEqual([[first, moved, merge], [copied]]);
    expect((await ws.list()).skills).toHaveLength(2);
  });

  it('takes any revision and current~N as a version, and no option', async () => {
    const ws = await workspace();
    const [one, two, three] = ['1', '2', '3'].map((text) => ws.commit({ [FILE]: text }));
    ws.git('tag', '-am', 'release', 'v9', 'HEAD~2');
    const find = async (name) => (await findVersion(ws.ctx, await ws.history('a'), name)).id;
    expect(await Promise.all(['v9', 'HEAD~1', 'current', 'current~2', two.slice(4)].map(find))).toEqual([
      one,
      two,
      three,
      one,
      two,
    ]);
    ws.write({ [FILE]: 'edited' });
    expect(await find('current~1')).toBe(three);
    for (const name of ['current~9', '--all', '--output=x', '9.9.9', '', 'a\0b'])
      await expect(find(name)).rejects.toMatchObject({ code: 'version-not-found' });
  });
});

describe('from a manifest', () => {
  it('decides what is current by content, whatever the manifest claims', async () => {
    const ws = await workspace({ git: false });
    ws.compass('a', ['one', 'two', 'three'], { entry: (at) => ({ content_hash: `sha256:made-up${at}` }) });
    ws.write({ [FILE]: 'two' });
    expect(await ws.timeline('a')).toMatchObject({
      modifiedAt: null,
      versions: [{ current: false }, { current: true, warning: null }, { current: false }],
    });
    ws.write({ [FILE]: 'none of them' });
    expect([await ws.current('a'), (await ws.timeline('a')).modifiedAt]).toEqual([undefined, expect.any(Number)]);
  });

  it('reads the spellings that real manifests drift into', async () => {
    const ws = await workspace({ git: false });
    const drift = [
      {
        timestamp: undefined,
        date: '2026-03-01',
        overall_score: '61.5',
        verdict: 'caution (partial)',
        trigger: 'eval',
        target_dimension: ['D1', 'trigger'],
      },
      { overall_score: null, verdict: null, parent: null, dimension_scores: { D1: 7, trigger: 6, D3_security: 5 } },
    ];
    ws.compass('a', ['one', 'two'], { entry: (at) => drift[at] });
    ws.write({ [FILE]: 'two' });
    expect((await ws.timeline('a')).versions).toMatchObject([
      {
        time: Date.UTC(2026, 2, 1),
        score: 61.5,
        verdict: 'CAUTION (partial)',
        trigger: 'eval',
        dimensions: ['structure', 'trigger'],
      },
      { score: null, verdict: null },
    ]);
    expect((await ws.history('a')).rows[1].version.facts.dimensionScores).toEqual({ D1: 7, D2: 6, D3: 5 });
  });

  it.each([
    '2026-03-04T14:00:00Z',
    '2026-03-04T14:00:00.000',
    '2026-03-04 15:00:00+01:00',
    '2026/03/04 14:00',
    'March 4, 2026 14:00',
    1772632800,
  ])('reads the date %s', (date) => {
    expect(timeIn(date)).toBe(Date.UTC(2026, 2, 4, 14));
  });

  it('does not guess at a date that could be day or month first', () => {
    expect(timeIn('03/04/2026')).toBeNull();
  });

  it('shows neighbours with equal content as one row', async () => {
    const ws = await workspace();
    const commit = ws.commit({ [FILE]: 'one' }, 'Begin');
    ws.compass('a', ['one', 'two']);
    expect((await ws.timeline('a')).versions).toMatchObject([
      { id: '1.0.0', aliases: [commit], score: 40, note: 'Begin', current: true },
      { id: '1.0.0-evo.1' },
    ]);
  });

  it('merges several manifests, and shows unlisted and untracked snapshots', async () => {
    const ws = await workspace({ git: false });
    ws.compass('a', ['one', 'two']);
    ws.compass('declared', ['one', 'other two'], { folder: '.skill-compass/cc/declared' });
    ws.write({
      [FILE]: skillText('declared', 'Live'),
      [`${SNAPSHOTS}/1.0.0-evo.7.md`]: 'seven',
      [`${SNAPSHOTS}/1.0.0-untracked-1775000000000.md`]: 'hooked',
    });
    expect(await ws.ids('a')).toEqual([
      '1.0.0',
      '1.0.0-evo.1',
      '1.0.0-evo.1+2',
      expect.stringMatching(/^edit:/),
      '1.0.0-evo.7',
    ]);
    expect((await ws.snapshot('a')).to.version).toBe('1.0.0-evo.8');
    expect(ws.json('.skill-compass/cc/declared/manifest.json').versions).toHaveLength(2);
  });

  it('keeps its own copy of a version that SkillCompass prunes, or of a whole store that goes', async () => {
    const ws = await workspace({ git: false });
    ws.compass('a', ['one', 'two', 'three']);
    ws.write({ [FILE]: 'three' });
    await ws.list();
    ws.write({ [`${SNAPSHOTS}/1.0.0-evo.1.md`]: null });
    await ws.rollback('a', '1.0.0-evo.1');
    expect([ws.read(FILE), ws.read(`${SNAPSHOTS}/1.0.0-evo.1.md`)]).toEqual(['two', 'two']);
    ws.write({ '.skill-compass': null });
    expect((await ws.timeline('a')).versions.map((version) => version.score)).toEqual([40, 55, 70]);
    await ws.rollback('a', '1.0.0');
    expect(ws.read(FILE)).toBe('one');
  });

  it('sees an edit beside SKILL.md, which a snapshot of that file alone cannot', async () => {
    const ws = await workspace();
    ws.commit({ [FILE]: 'one', 'skills/a/run.sh': 'old' });
    ws.compass('a', ['one']);
    expect(await ws.current('a')).toBe('1.0.0');
    ws.write({ 'skills/a/run.sh': 'new' });
    expect(await ws.current('a')).toBeUndefined();
  });
});

it('shows rollbacks where they happened, and a commit after the snapshot that it followed', async () => {
  const ws = await workspace();
  const [one] = ['one', 'two'].map((text) => ws.commit({ [FILE]: text }));
  await ws.rollback('a', one, 'worse');
  const later = ws.commit({ [FILE]: 'three' });
  const { versions, events } = await ws.timeline('a');
  expect(versions.map((version) => version.id)).toEqual([one, '1.0.0', '1.0.0-evo.1', later]);
  expect(events).toMatchObject([
    { action: 'skill.rollback', to: one, reason: 'worse', actor: 'Test User', afterRow: 2, undone: false },
  ]);
});

it('records a snapshot with its note and author, once', async () => {
  const ws = await workspace({ git: false });
  ws.write({ [FILE]: 'one' });
  expect(codes([(await ws.timeline('a')).empty])).toEqual(['no-history']);
  await ws.snapshot('a', 'Works well');
  expect(await ws.timeline('a')).toMatchObject({
    canSnapshot: false,
    versions: [{ id: '1.0.0', trigger: 'initial', note: 'Works well', author: 'Test User', current: true }],
  });
  await expect(ws.snapshot('a')).rejects.toMatchObject({ code: 'already-saved' });
});

it('numbers a new version past every one that exists', async () => {
  expect([[], ['1.0.0'], ['1.0.0-evo.10', '1.0.0-evo.9'], ['1.0.0-evo.5', '1.1.0', 'odd']].map(nextVersion)).toEqual([
    '1.0.0',
    '1.0.0-evo.1',
    '1.0.0-evo.11',
    '1.1.0-evo.1',
  ]);
  const name = fc
    .tuple(fc.nat(2), fc.nat(11), fc.nat(30))
    .map(([major, minor, evo]) => `${major}.${minor}.0${evo ? `-evo.${evo}` : ''}`);
  await fc.assert(fc.property(fc.array(name), (names) => !names.includes(nextVersion(names))));
});

it("notices a commit, a staged file, new attributes and a new setting after it has remembered git's answers", async () => {
  const ws = await workspace();
  const first = ws.commit({ [FILE]: 'one\n', '.gitignore': '*.log\n', 'skills/a/run.log': 'log' });
  // An hour on, every file is old enough for its timestamp to be trusted.
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  onTestFinished(() => later.mockRestore());
  expect(await ws.current('a')).toBe(first);
  ws.write({ '.gitattributes': '*.md eol=crlf\n' });
  expect(await ws.current('a')).toBeUndefined();
  ws.write({ '.gitattributes': null });
  expect(await ws.current('a')).toBe(first);
  ws.git('config', 'core.autocrlf', 'true');
  expect(await ws.current('a')).toBeUndefined();
  ws.git('config', '--unset', 'core.autocrlf');
  expect((await ws.history('a')).live.leftAlone).toEqual(['run.log']);
  ws.git('add', '-f', 'skills/a/run.log');
  expect((await ws.history('a')).live.leftAlone).toEqual([]);
  const second = ws.commit();
  expect(await ws.ids('a')).toEqual([first, second]);
  ws.git('update-ref', 'refs/heads/main', 'HEAD~1');
  expect(await ws.ids('a')).toEqual([first]);
});
