import { describe, expect, it } from 'vitest';
import { filesOf } from '@/lib/skills/review/changes';
import { alike, compare } from '@/lib/skills/review/compare';
import { storeText } from '@/lib/skills/review/drafts';
import { openResolver } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import { surveySkills, surveyVersions } from '@/lib/skills/review/surveys';
import { codes, workspace } from '../support/workspace';
import { DIR, FILE, GOOD, PIPE, skill, UNSAFE, VAGUE } from './skills';

/** As the dashboard does it. */
async function compared(ws, first, second, by) {
  const { resolve, catalog } = await openResolver(ws.ctx, ws.project);
  const [a, b] = alike(await resolve(first), await resolve(second));
  const result = await compare(ws.ctx, await openScorer(ws.ctx, catalog), a, b, by);
  return {
    ...result,
    files: await filesOf(
      ws.ctx,
      a,
      b,
      result.findings.map(({ file }) => file),
    ),
  };
}

const STORED = [
  { overall_score: 38, verdict: 'FAIL', dimension_scores: { D1: 6, D2: 3, D3: 2, D4: 4, D5: 3, D6: 7 } },
  { overall_score: 54, verdict: 'CAUTION', dimension_scores: { D1: 7, D2: 6, D3: 7, D4: 4, D5: 3, D6: 7 } },
];

async function withStoredScores(texts = [VAGUE, GOOD], entries = STORED) {
  const ws = await workspace();
  ws.compass('csv-tidy', texts, { entry: (at) => entries[at] });
  ws.write({ [FILE]: texts.at(-1) });
  return ws;
}

describe('whose scores are compared', () => {
  it("are the manifest's where it has all six for both contents", async () => {
    const ws = await withStoredScores();
    const { stdout, status } = await ws.cli('skill', 'compare', 'csv-tidy@1.0.0', FILE);
    expect(status).toBe(0);
    expect(
      stdout
        .split('\n')
        .slice(0, 10)
        .map((line) => line.split(/ {2,}/).join('|')),
    ).toEqual([
      'Version Comparison: csv-tidy',
      'Dimension|1.0.0|1.0.0-evo.1|Delta',
      'D1 Structure|6|7|↑ +1',
      'D2 Trigger|3|6|↑ +3 *',
      'D3 Security|2|7|↑ +5 *',
      'D4 Functional|4|4|→ 0',
      'D5 Comparative|3|3|→ 0',
      'D6 Uniqueness|7|7|→ 0',
      'Overall|38|54|↑ +16',
      'Verdict|FAIL|CAUTION',
    ]);
    expect(stdout).toContain('Stagnated: D4 Functional, D5 Comparative, D6 Uniqueness');
  });

  it("are the checks' for both once either content has none, with the stored totals apart", async () => {
    const ws = await withStoredScores();
    ws.write({ [FILE]: `${GOOD}\nAn edit.\n` });
    const { scores, a, b, sources } = await compared(ws, 'csv-tidy@1.0.0', 'csv-tidy@current');
    expect(sources).toEqual(['checks']);
    expect(scores.dimensions[4]).toMatchObject({ a: null, b: null, delta: null });
    expect(scores.verdict.b).toBe('PASS (partial)');
    expect([a.stored?.score, b.stored]).toEqual([38, null]);
  });

  it('are never those of two evaluators', async () => {
    const ws = await withStoredScores(
      [VAGUE, GOOD],
      [STORED[0], { ...STORED[1], backstep: { evaluator: 'ollama/other' } }],
    );
    expect((await compared(ws, 'csv-tidy@1.0.0', 'csv-tidy@1.0.0-evo.1', 'manifest')).scores.source).toBe('checks');
  });

  it('are not stored ones for a snapshot that contradicts its hash', async () => {
    const ws = await withStoredScores();
    ws.write({ '.skill-compass/csv-tidy/snapshots/1.0.0.md': VAGUE.slice(0, 200) });
    const { sources, notices } = await compared(ws, 'csv-tidy@1.0.0', 'csv-tidy@current');
    expect([sources, codes(notices)]).toEqual([['checks'], ['snapshot-mismatch']]);
  });

  it('do not hide a script that fails the gate', async () => {
    const ws = await withStoredScores();
    ws.write({ [`${DIR}/setup.sh`]: `#!/bin/sh\n${PIPE}\n` });
    const { scores, b, findings, files } = await compared(ws, 'csv-tidy@1.0.0', 'csv-tidy@current');
    expect([scores.source, b.passesGate]).toEqual(['manifest', false]);
    expect(findings).toContainEqual(
      expect.objectContaining({ file: 'setup.sh', line: 2, severity: 'critical', change: 'stayed' }),
    );
    expect(files.map(({ name, content }) => `${name} ${content}`)).toEqual(['SKILL.md text', 'setup.sh unchanged']);
  });
});

it('tells findings that appeared, went away and stayed, wherever their lines moved to', async () => {
  const ws = await workspace();
  const dead = '\nSee [the rules](rules.md).\n';
  const old = ws.commit({ [FILE]: skill({ description: 'Helps.', extra: dead }) });
  ws.write({ [FILE]: UNSAFE + dead });
  const { findings, weaker, trajectory, rollback } = await compared(ws, `csv-tidy@${old}`, 'csv-tidy');
  const dimensionsThat = (change) => [
    ...new Set(findings.filter((each) => each.change === change).map((each) => each.dimension)),
  ];
  expect(dimensionsThat('appeared')).toEqual(['security']);
  expect(dimensionsThat('gone')).toContain('trigger');
  expect(dimensionsThat('stayed')).toContain('structure');
  expect(UNSAFE.split('\n')[findings[0].line - 1]).toBe(PIPE);
  expect([weaker, trajectory.next.why, rollback.to]).toEqual(['b', 'gate', old]);
});

it('reads the trajectory in the order of time, whichever side is first', async () => {
  const ws = await workspace();
  const ids = [VAGUE, `${VAGUE}\n`, GOOD, `${GOOD}\n`].map((text) => ws.commit({ [FILE]: text }));
  const { trajectory, scores } = await compared(ws, `csv-tidy@${ids[2]}`, `csv-tidy@${ids[1]}`);
  expect(scores.overall.delta).toBeLessThan(0);
  expect(trajectory).toMatchObject({ direction: 'improving', improved: expect.arrayContaining(['trigger']) });
  expect(trajectory.points.map(({ version }) => version)).toEqual(ids);
  expect(trajectory).toMatchObject({ reversed: true, next: { version: ids[1], dimension: 'trigger' } });
});

it('puts the live version last after a rollback, and finds the next target in it', async () => {
  const ws = await withStoredScores([VAGUE, UNSAFE], [{}, {}]);
  const [vague, unsafe] = ['1.0.0', '1.0.0-evo.1'];
  await ws.rollback('csv-tidy', vague);
  const live = { improved: ['security'], next: { dimension: 'trigger', version: vague } };
  const { trajectory } = await compared(ws, `csv-tidy@${unsafe}`, 'csv-tidy');
  expect(trajectory).toMatchObject({ ...live, regressed: expect.arrayContaining(['trigger']), reversed: false });
  expect(trajectory.points.map(({ version }) => version)).toEqual([unsafe, vague]);
  expect((await compared(ws, 'csv-tidy', `csv-tidy@${unsafe}`)).trajectory).toMatchObject({ ...live, reversed: true });
});

it('settles a tie by the stored totals, and offers no improvement where there is no point to gain', async () => {
  const totals = [{ overall_score: 38 }, { overall_score: 54 }];
  const pair = async (text) =>
    compared(await withStoredScores([text, `${text}\n`], totals), 'csv-tidy@1.0.0', 'csv-tidy');
  expect(await pair(VAGUE)).toMatchObject({ scores: { overall: { delta: 0 } }, weaker: 'a', improvable: true });
  expect(await pair(GOOD)).toMatchObject({ scores: { overall: { a: 100, b: 100 } }, improvable: false });
});

it('tells a missing file, a plain folder and a deleted skill from a missing version', async () => {
  const ws = await workspace();
  const old = ws.commit({ [FILE]: GOOD, 'notes/a.md': 'A' });
  ws.commit({ [DIR]: null });
  const error = async (ref) => (await ws.cli('skill', 'eval', ref, '--json')).json().error;
  expect((await error('no/such.md')).hint).toContain('No skill, file or folder');
  expect((await error('csv-tidy@9.9.9')).hint).toContain('Give an id');
  expect([(await error('notes')).code, (await error('csv-tidy')).code]).toEqual(['not-a-skill', 'no-current-version']);
  const { stdout } = await ws.cli('skill', 'rollback', 'csv-tidy', '--to', old, '--yes');
  expect(stdout).toMatch(/^Restore csv-tidy[\s\S]*✓ Restored csv-tidy as it was/);
});

it('gives the same scores to a file with a BOM and CRLF, and names both in the diff', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: VAGUE, [`${DIR}/notes.md`]: 'Notes\n' });
  const upload = storeText(ws.ctx, ws.project, 'mine.md', Buffer.from(`\uFEFF${VAGUE.replaceAll('\n', '\r\n')}`));
  const { scores, findings, files } = await compared(ws, upload, 'csv-tidy');
  expect(scores.overall.delta).toBe(0);
  expect(new Set(findings.map(({ change }) => change))).toEqual(new Set(['stayed']));
  expect(files).toMatchObject([{ name: 'SKILL.md', added: 0, before: { form: { bom: true, lineEnds: 'CRLF' } } }]);
});

it('offers to go back to what was active before a rollback', async () => {
  const ws = await workspace();
  const ids = [VAGUE, GOOD, UNSAFE].map((text) => ws.commit({ [FILE]: text }));
  const { from } = await ws.rollback('csv-tidy', ids[1]);
  expect((await compared(ws, `csv-tidy@${from.version}`, 'csv-tidy')).rollback.to).toBe(ids[2]);
});

it('reaches no file outside the project from the dashboard, and any from a terminal', async () => {
  const ws = await workspace();
  ws.commit({ [FILE]: GOOD, '../outside.md': VAGUE, 'link.md': { link: '../outside.md' }, 'notes/a@b.md': VAGUE });
  for (const ref of [
    'file:../outside.md',
    `file:${ws.base}/outside.md`,
    'file:link.md',
    'file:.git/config',
    'file:a\0b',
    '',
    'draft:0',
  ])
    await expect(compared(ws, ref, 'csv-tidy'), ref).rejects.toMatchObject({ code: 'version-not-found' });
  expect((await compared(ws, 'file:notes/a@b.md', 'csv-tidy@HEAD@{0}')).weaker).toBe('a');
  expect(
    (await ws.cli('skill', 'compare', '../outside.md', 'csv-tidy@current', '--ci')).json().dimensions[1],
  ).toMatchObject({ id: 'D2', significant: true });
});

it('names a version that is not found, and warns of two different skills', async () => {
  const ws = await workspace();
  ws.commit({ [FILE]: GOOD, 'skills/other/SKILL.md': skill({ name: 'other' }) });
  for (const missing of ['csv-tidy@9.9.9', 'nobody@1.0.0', 'no/such.md'])
    expect(await ws.cli('skill', 'compare', missing, 'csv-tidy')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Version not found: ${missing}`),
    });
  const result = await ws.cli('skill', 'compare', 'csv-tidy@current', 'other@current', '--internal');
  expect(result.stderr).toContain('different skills (csv-tidy vs other)');
  expect(result.json().trajectory).toBeNull();
});

it("keeps a skill's words from becoming markup in Markdown", async () => {
  const ws = await workspace();
  const old = ws.commit({ [FILE]: GOOD });
  ws.write({ [FILE]: skill({ name: '"<img src=x>|@everyone"' }) });
  const { stdout } = await ws.cli('skill', 'compare', `csv-tidy@${old}`, 'csv-tidy', '--format', 'markdown');
  expect(stdout).toContain('| D3 Security | 10 | 10 | → 0 |');
  expect(stdout).toContain('\\<img src=x\\>\\|@&#8288;everyone');
});

it('shows score changes in a rollback, and warns when its target fails the gate', async () => {
  const ws = await workspace();
  const [unsafe, vague] = [
    ws.commit({ [FILE]: GOOD, [`${DIR}/run.sh`]: `${PIPE}\n` }),
    ws.commit({ [FILE]: VAGUE, [`${DIR}/run.sh`]: null }),
  ];
  ws.commit({ [FILE]: GOOD });
  const plan = await ws.planRollback('csv-tidy', unsafe);
  expect(plan.checks).toContainEqual({
    level: 'warning',
    code: 'target-fails-gate',
    params: { count: 1, places: 'run.sh:1' },
  });
  expect(plan.scores.dimensions[2]).toMatchObject({ a: 10, b: 0, significant: true });
  expect(codes((await ws.planRollback('csv-tidy', vague)).checks)).not.toContain('target-fails-gate');
});

describe('scoring many', () => {
  it('goes on in rounds, and one oversized skill hides no other', async () => {
    const ws = await workspace();
    ws.commit({ [FILE]: GOOD, 'skills/bad/SKILL.md': 'Nothing', 'skills/huge/SKILL.md': 'x'.repeat(5_300_000) });
    const versions = [VAGUE, UNSAFE].map((text) => ws.commit({ [FILE]: text }));
    const history = await ws.history('csv-tidy');
    const first = await surveyVersions(ws.ctx, history, 0.001);
    expect([Object.keys(first.results), first.pending]).toEqual([[versions[1]], 2]);
    expect((await surveyVersions(ws.ctx, history, 0.001)).pending).toBe(1);
    const { results, problems, pending } = await surveySkills(ws.ctx, history.catalog);
    expect([Object.keys(results).length, codes(Object.values(problems)), pending]).toEqual([
      2,
      ['skill-file-too-large'],
      0,
    ]);
    const { skills } = (await ws.cli('skill', 'list', '--worst-first', '--json')).json();
    expect(skills.map(({ name }) => name)).toEqual(['csv-tidy', 'bad', 'huge']);
  });

  it("counts overlap with another installed skill, the user's own too, but not with a copy for another agent", async () => {
    const ws = await workspace();
    const uniqueness = async () => (await ws.cli('skill', 'eval', FILE, '--json')).json().scores.uniqueness;
    ws.write({ [FILE]: GOOD, '.cursor/skills/csv-tidy/SKILL.md': GOOD });
    expect((await uniqueness()).score).toBe(10);
    ws.write({ [`${ws.home}/.claude/skills/twin/SKILL.md`]: skill({ name: 'twin' }) });
    expect(await uniqueness()).toMatchObject({ score: 3, similar_skills: [{ name: 'twin' }] });
  });
});
