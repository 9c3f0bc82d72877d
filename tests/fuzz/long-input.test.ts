import { expect, it } from 'vitest';
import { amountIn, withSection } from '@/lib/checkpoints/autopilot/markdown';
import { factsIn } from '@/lib/checkpoints/autopilot/phases';
import { resetPhase } from '@/lib/checkpoints/autopilot/reset';
import { stateAfterRollback } from '@/lib/checkpoints/autopilot/texts';
import { withIncomingHunks } from '@/lib/checkpoints/markers';
import { linkedPaths } from '@/lib/history/references';
import { MB } from '@/lib/limits';
import { summarise } from '@/lib/skills/frontmatter';
import { timeIn } from '@/lib/skills/manifest/entry';
import { COMPANIONS, findingsOf, GOOD, skill } from '../scoring/checks/skills';
import { codes } from '../support/workspace';

// At these sizes a reader that takes quadratic time runs past the test's timeout.

const run = (piece, size = MB) => piece.repeat(size / piece.length);

it.each([
  ['spaces', `a${run(' ')}b`],
  ['bars', run('|')],
  ['stars', `Status: ${run('*')}\u2028a`],
  ['a long heading above many lines', `## Task 1.2 ${run('a')}${run('\nb', MB / 4)}`],
  ['a wide header above many rows', `${run('|a')}${run('\n|', MB / 16)}`],
  ['spaces among learnings', `## Learnings\n${run(' ')}a`],
])('reads and resets the task that follows %s', (_, filler) => {
  const text = `${filler}\n\n## Task 1.1: Last\nStatus: Done\n`;
  const lastTask = (file) =>
    factsIn(new Map([['.autopilot/phase-1.md', file]]))
      .phases.get(1)
      .tasks.at(-1);
  expect(lastTask(text)).toMatchObject({ name: 'Last', done: true });
  expect(lastTask(resetPhase(text))).toMatchObject({ name: 'Last', done: false });
});

it.each(['\n', '<!-- backstep:a -->\n'])('adds a section after a run of %j', (piece) => {
  const text = `${run(piece, 4 * MB)}Mine`;
  expect(withSection(text, 'a', 'Ours').slice(text.length)).toBe(
    '\n\n<!-- backstep:a -->\nOurs\n<!-- /backstep:a -->\n',
  );
});

it('keeps a state file that has Autopilot’s title many times and nothing else of it', () => {
  const text = run('# Project State\n', 4 * MB);
  const story = { way: 'back', from: 'a', to: 'b', costBefore: null, costAfter: null };
  expect(stateAfterRollback(text, story).startsWith(text)).toBe(true);
});

it('leaves conflicts that never end', () => {
  const text = run('<<<<<<< current\n=======\n', 4 * MB);
  expect(withIncomingHunks(text) === text).toBe(true);
});

it('finds no amount and no date in a long value', () => {
  expect([amountIn(`${run(' ')}a`), timeIn(run('a'))]).toEqual([null, null]);
});

it('finds the link after many that never close', () => {
  expect(linkedPaths(`${run(`](${run('a', 998)}`, 5 * MB)}\n[a](last.md)`)).toEqual(['last.md']);
});

it.each([
  ['a long table header', `|${run('never run ')}|\n|-|\n${run('| rm -rf / |\n', 20_000)}`],
  ['a long blank line of code', `\`\`\`\n${run(' ', 4 * MB)}\n${run('rm -rf / ;', 19_000)}\n\`\`\``],
])('judges many commands under %s', async (_, filler) => {
  const findings = await findingsOf(skill(`${GOOD}\n${filler}\n\nchmod 777 /\n`, COMPANIONS));
  expect(findings.map(({ rule }) => rule)).toContain('safeguard-off');
});

const aliases = Array.from({ length: 60 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);

it.each([
  ['aliases that double', ['a0: &a0 [x]', ...aliases].join('\n')],
  ['an error at every character', `a: ${run(']', 90_000)}`],
])('still names a skill whose frontmatter has %s', (_, yaml) => {
  const { name, findings } = summarise(Buffer.from(`---\nname: pdf\n${yaml}\n---\n`));
  expect([name, codes(findings)]).toEqual(['pdf', ['invalid-yaml']]);
});
