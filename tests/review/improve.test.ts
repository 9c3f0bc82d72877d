import { expect, it } from 'vitest';
import { storeText } from '@/lib/skills/review/drafts';
import { codes, workspace } from '../support/workspace';
import { editor } from './editor';
import { DIR, FILE, GOOD, PIPE, skill, VAGUE } from './skills';

const versions = (ws) => ws.json('.skill-compass/csv-tidy/manifest.json').versions;

it('writes nothing until it is accepted, then makes a version that Undo takes back', async () => {
  const ws = await workspace();
  ws.commit({ [FILE]: VAGUE });
  const before = ws.state();
  const { assess, plan } = await editor(ws, 'csv-tidy');
  expect(await assess({ 'SKILL.md': GOOD })).toMatchObject({ target: 'trigger', objections: [] });
  const planned = await plan({ 'SKILL.md': GOOD }, 'trigger');
  expect(ws.state()).toEqual(before);
  await ws.confirm(planned);
  expect(ws.read(FILE)).toBe(GOOD);
  expect(versions(ws)[1]).toMatchObject({
    version: '1.0.0-evo.1',
    parent: '1.0.0',
    trigger: 'eval-improve',
    target_dimension: 'trigger',
    overall_score: null,
  });
  expect(ws.read('.skill-compass/cc/csv-tidy/audit.jsonl')).toContain('"type":"improve"');
  await ws.undo();
  expect(ws.read(FILE)).toBe(VAGUE);
});

it('targets security while the gate fails, and lets the script that fails it be edited', async () => {
  const ws = await workspace();
  ws.compass('csv-tidy', [VAGUE]);
  ws.write({ [FILE]: VAGUE, [`${DIR}/run.sh`]: { content: `#!/bin/sh\n${PIPE}\n`, mode: 0o755 } });
  const { start, assess, plan } = await editor(ws, 'csv-tidy');
  expect(Object.keys(start.texts)).toEqual(['SKILL.md', 'run.sh']);
  const { target, objections } = await assess({ 'SKILL.md': GOOD }, 'trigger');
  expect([target, codes(objections)]).toEqual(['security', ['proposal-fails-gate', 'target-not-risen']]);
  await ws.confirm(await plan({ 'run.sh': '#!/bin/sh\necho tidy\n' }, 'security'));
  expect(ws.state(DIR)['run.sh']).toMatch(/^755/);
  expect(versions(ws).at(-1)).toMatchObject({ trigger: 'eval-improve', target_dimension: 'security', parent: '1.0.0' });
});

it('holds a proposal from an older version against the live skill', async () => {
  const ws = await workspace();
  const old = ws.commit({ [FILE]: '---\nname: csv-tidy\n---\nTidy it.\n' });
  ws.commit({ [FILE]: VAGUE });
  const { plan } = await editor(ws, `csv-tidy@${old}`);
  const worse = await plan({ 'SKILL.md': `${GOOD.split('\n').slice(0, 4).join('\n')}\nTidy it.\n` }, 'trigger');
  await expect(ws.confirm(worse)).rejects.toMatchObject({ code: expect.stringMatching(/live/) });
  expect(ws.read(FILE)).toBe(VAGUE);
  const better = await ws.confirm(await plan({ 'SKILL.md': GOOD }, 'trigger'));
  expect(codes(better.checks)).toContain('starts-from-other');
  expect(versions(ws).at(-1).parent).toBe(old);
});

it('says so, and keeps the edit, when the skill has changed while the editor was open', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: VAGUE });
  const { plan } = await editor(ws, 'csv-tidy');
  ws.write({ [FILE]: `${VAGUE}\nMeanwhile.\n` });
  const done = await ws.confirm(await plan({ 'SKILL.md': `${GOOD}\nSee https://docs.example.net/csv.\n` }, 'trigger'));
  expect(codes(done.checks)).toEqual(expect.arrayContaining(['starts-from-other', 'new-addresses']));
  await ws.undo();
  expect(ws.read(FILE)).toContain('Meanwhile.');
});

it('accepts no proposal from an upload, and none for a file that the skill lacks', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: VAGUE });
  const upload = await editor(ws, storeText(ws.ctx, ws.project, 'SKILL.md', Buffer.from(VAGUE)));
  await expect(upload.plan({ 'SKILL.md': GOOD }, 'trigger')).rejects.toMatchObject({ code: 'download-only' });
  await expect((await editor(ws, 'csv-tidy')).plan({ '../x.md': 'x' }, 'trigger')).rejects.toMatchObject({
    code: 'not-text',
  });
});

it('applies mechanical fixes in a terminal, and says why when they are not enough', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: VAGUE });
  expect((await ws.cli('skill', 'improve', 'csv-tidy', '--ci')).json().error.code).toBe('proposal-unchanged');
  const broken = skill({ name: 'CSV Tidy' }).replace('errors. Use', 'errors: use');
  ws.write({ [FILE]: broken });
  expect((await ws.cli('skill', 'improve', 'csv-tidy')).stderr).toContain('no terminal');
  expect(ws.read(FILE)).toBe(broken);
  expect((await ws.cli('skill', 'improve', 'csv-tidy', '--ci')).json()).toMatchObject({ outcome: 'done' });
  expect((await ws.list()).skills).toMatchObject([
    { findings: [], description: expect.stringContaining('errors: use') },
  ]);
});

it('takes an edited file with --from, and only prints the proposal for a loose file', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: VAGUE, '../mine.md': GOOD, '../loose.md': VAGUE });
  expect(await ws.cli('skill', 'improve', '../loose.md', '--from', '../mine.md', '--yes')).toMatchObject({
    status: 0,
    stdout: GOOD,
  });
  expect(ws.read('../loose.md')).toBe(VAGUE);
  await ws.cli('skill', 'improve', 'csv-tidy', '--from', '../mine.md', '--yes');
  expect(ws.read(FILE)).toBe(GOOD);
});

it('accepts its own fix for another dimension than the weakest, and counts it as the dashboard does', async () => {
  const ws = await workspace();
  const links = '\nSee [a](A.md) and [b](B.md).\n';
  ws.write({ [FILE]: VAGUE + links, [`${DIR}/a.md`]: 'A\n', [`${DIR}/b.md`]: 'B\n' });
  expect((await editor(ws, 'csv-tidy')).start.fixed).toHaveLength(2);
  const named = await ws.cli('skill', 'improve', 'csv-tidy', '--dimension', 'trigger', '--ci');
  expect(named.json().error.code).toBe('target-not-risen');
  const { status, stderr } = await ws.cli('skill', 'improve', 'csv-tidy', '--yes');
  expect([status, stderr]).toEqual([0, expect.stringMatching(/2 findings were fixed[\s\S]*Target: D1 Structure/)]);
  expect(ws.read(FILE)).toBe(VAGUE + links.replace('A.md', 'a.md').replace('B.md', 'b.md'));
  expect(versions(ws).at(-1).target_dimension).toBe('structure');
});

it('does not speak of a rollback when it saves unsaved changes', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: VAGUE, '../mine.md': GOOD });
  const { stdout } = await ws.cli('skill', 'improve', 'csv-tidy', '--from', '../mine.md', '--dry-run');
  expect(stdout).toContain('saved as a version before the improvement');
  expect(stdout).not.toContain('rollback');
});

it('names the line of a byte that is not UTF-8, in the list, the findings and the refusal', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: Buffer.from(GOOD.replace('Tidy a CSV', 'Tidy a caf\xe9 CSV'), 'latin1') });
  expect((await ws.list()).skills[0].findings).toMatchObject([{ code: 'not-utf-8', params: { line: 6 } }]);
  expect((await ws.cli('skill', 'eval', 'csv-tidy')).stdout).toContain('SKILL.md:6  [error] The file is not UTF-8');
  expect((await ws.cli('skill', 'improve', 'csv-tidy', '--ci')).json().error).toEqual({
    code: 'not-utf-8',
    message: expect.stringContaining('line 6'),
    hint: expect.stringContaining('save it as UTF-8'),
  });
});
