import { expect, it } from 'vitest';
import { makePlan } from '@/lib/plans';
import { pinEdition, storeText } from '@/lib/skills/review/drafts';
import { assess, openWorkbench, startingTexts, storeProposal, withTexts } from '@/lib/skills/review/improve';
import { openResolver } from '@/lib/skills/review/resolve';
import { codes, workspace } from '../support/workspace';
import { DIR, FILE, GOOD, PIPE, skill, VAGUE } from './skills';

const versions = (ws) => ws.json('.skill-compass/csv-tidy/manifest.json').versions;

/** The dashboard's editor, opened on `ref`. */
async function editor(ws, ref) {
  const draft = await pinEdition(ws.ctx, ws.project, await (await openResolver(ws.ctx, ws.project)).resolve(ref));
  const bench = async () => openWorkbench(ws.ctx, await openResolver(ws.ctx, ws.project), draft);
  return {
    start: await startingTexts(await bench()),
    assess: async (texts, target) =>
      assess(await bench(), await withTexts(await bench(), texts), { source: 'checks', target }),
    async plan(texts, target) {
      const proposal = await storeProposal(await bench(), { texts, target, source: 'checks' }, null);
      return makePlan(ws.ctx, ws.project, { kind: 'skill.improve', proposal });
    },
  };
}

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
