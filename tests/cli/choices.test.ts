import { expect, it } from 'vitest';
import { FILE, GOOD, skill, VAGUE } from '../review/skills';
import { workspace } from '../support/workspace';
import { inTerminal } from './terminal';

async function gotWorse() {
  const ws = await workspace();
  const old = ws.commit({ [FILE]: GOOD });
  ws.commit({ [FILE]: VAGUE });
  return {
    ws,
    old,
    compare: (answers) => inTerminal(ws, ['skill', 'compare', `csv-tidy@${old}`, 'csv-tidy'], answers),
  };
}

it('offers to improve, roll back or stop after a comparison', async () => {
  const { ws, old, compare } = await gotWorse();
  const { output } = await compare(['7\r', '\r']);
  expect(output).toMatch(
    new RegExp(
      `Comparison complete[^]*1. Improve weaker version \\(recommended\\)[^]*2. Roll back to ${old}[^]*3. Done`,
    ),
  );
  expect([(await compare(['2\r', 'n\r'])).status, ws.read(FILE)]).toEqual([1, VAGUE]);
  expect([(await compare(['2\r', 'y\r'])).status, ws.read(FILE)]).toEqual([0, GOOD]);
});

it("improves the weaker version in the user's editor, and scores it again after each edit", async () => {
  const { ws, compare } = await gotWorse();
  ws.write({
    '../better.md': GOOD,
    '../editor': { content: `#!/bin/sh\ncat '${ws.base}/better.md' > "$1"\n`, mode: 0o755 },
  });
  ws.env.EDITOR = '../editor';
  const { status, output } = await compare(['1\r', '1\r', '2\r', 'y\r']);
  expect(output).toMatch(/Target: D2 Trigger[\s\S]*SKILL\.md:3[\s\S]*D2 Trigger ↑[\s\S]*Improved csv-tidy/);
  expect([status, ws.read(FILE)]).toEqual([0, GOOD]);
});

it('asks before comparing two different skills', async () => {
  const { ws } = await gotWorse();
  ws.write({ 'skills/other/SKILL.md': skill({ name: 'other' }) });
  const compare = (answers) => inTerminal(ws, ['skill', 'compare', 'csv-tidy@current', 'other@current'], answers);
  expect(await compare(['2\r'])).toMatchObject({ status: 1, output: expect.not.stringContaining('D1') });
  expect(await compare(['1\r', '\r'])).toMatchObject({ status: 0, output: expect.stringContaining('D1') });
});

it.each([
  ['1\r', 'Evaluation: csv-tidy'],
  ['2\r', 'Version Comparison: csv-tidy'],
])('goes on from a rollback with %j', async (answer, heading) => {
  const { ws, old } = await gotWorse();
  expect((await inTerminal(ws, ['skill', 'rollback', 'csv-tidy', '--to', old], ['y\r', answer])).output).toContain(
    heading,
  );
});

it('offers an evaluation where there is no history', async () => {
  const ws = await workspace();
  ws.write({ [FILE]: GOOD });
  const { output } = await inTerminal(ws, ['skill', 'rollback', 'csv-tidy'], ['1\r']);
  expect(output).toMatch(/No version history[\s\S]*Evaluate this skill now[\s\S]*D1 Structure/);
});
