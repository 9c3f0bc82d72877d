import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { withoutSections, withSection } from '@/lib/checkpoints/autopilot/markdown';
import { factsIn } from '@/lib/checkpoints/autopilot/phases';
import { learningsIn, resetPhase } from '@/lib/checkpoints/autopilot/reset';
import { withIncomingHunks } from '@/lib/checkpoints/markers';
import { splitFrontmatter } from '@/lib/files/frontmatter';
import { isSafePath } from '@/lib/files/paths';
import { linkedPaths, mentionedPaths } from '@/lib/history/references';
import { withRules } from '@/lib/rules/behavior';
import { RUNS, textsOf } from './pieces';

const holds = (...parts) => fc.assert(fc.property(...parts), RUNS);
const ends = fc.constantFrom('\r\n', '\r');

it('ends the frontmatter at the first line of dashes, whatever the line ends', async () => {
  const texts = textsOf('---', '--- ', '----', 'a: b', '\n---\n').map((text) => `---${text}`);
  await holds(texts, ends, (text, end) => {
    const lines = text.split('\n');
    const isRule = (line) => line.trimEnd() === '---';
    const last = isRule(lines[0]) ? lines.findIndex((line, at) => at > 0 && isRule(line)) : -1;
    expect(splitFrontmatter(text.replaceAll('\n', end))).toEqual({
      block: last < 0 ? null : lines.slice(1, last).join('\n'),
      tooLong: false,
      body: lines.slice(last + 1).join('\n'),
      bodyLine: last + 2,
    });
  });
});

const phases = textsOf(
  ...[
    '# Phase 1: One',
    '### Task 1.1: A',
    '## Task 001.2',
    '## Learnings',
    '- Lesson',
    '```',
    '- [x] a',
    '|',
    '*',
    ':',
  ],
  ...['**Status:** ✅ Done\n', 'Status：complete\n', '| Status | Done |\n', '**Commit:** `1234abc`\n', '$1,200.5'],
  '\n| Metric | Actual |\n|-|-|\n| Total Cost | $1 |\n',
);
const factsOf = (text) =>
  factsIn(new Map(['phase-1.md', 'STATE.md', 'token-usage.md'].map((name) => [`.autopilot/${name}`, text])));

it('reads and resets a phase alike, whatever the line ends', () =>
  holds(phases, ends, (text, end) => {
    const saved = text.replaceAll('\n', end);
    expect(factsOf(saved)).toEqual(factsOf(text));
    expect(resetPhase(saved)).toBe(resetPhase(text).replaceAll('\n', end));
  }));

it('leaves nothing done in a phase that is reset', async () => {
  const lines = fc.constantFrom(
    ...['# Phase 1: One', '### Task 1.1: A', '## Task 001.2', '## Learnings\n- Lesson\n## Next', '', '- [x] a'],
    ...[
      '**Status:** ✅ Done',
      'Status：complete',
      '- **Status**: done\u2028',
      '| Status | Done |\n',
      'Commit: 1234abc',
    ],
    '\n| Metric | Actual |\n|-|-|\n| Total Cost | $1 |\n',
  );
  await holds(fc.array(lines, { size: 'medium' }), (written) => {
    const reset = resetPhase(written.join('\n'));
    const { complete, actual, tasks } = factsOf(reset).phases.get(1);
    const done = tasks.filter((task) => task.done || task.commit);
    expect([complete, actual, done, learningsIn(reset)]).toEqual([false, null, [], []]);
  });
});

it('replaces its own section and no other text, even after a marker that was never closed', () =>
  holds(textsOf('<!-- backstep:a -->\n', '<!-- backstep:b -->\n', 'Mine'), (text) => {
    const twice = withSection(withSection(text, 'a', 'First'), 'a', 'Second');
    expect(twice).toBe(withSection(text, 'a', 'Second'));
    expect(withoutSections(twice).trimEnd()).toBe(text.trimEnd());
  }));

it('keeps the incoming side of every conflict, and the text between them', async () => {
  const side = textsOf('a', '<<<', '==', '>>>').map((text) => `${text.replace(/[<=>]{7}/g, '')}\n`);
  await holds(fc.array(fc.tuple(side, side, side)), (hunks) => {
    const merged = hunks.map(
      ([same, ours, theirs]) => `${same}<<<<<<< current\n${ours}=======\n${theirs}>>>>>>> incoming\n`,
    );
    expect(withIncomingHunks(merged.join(''))).toBe(hunks.map(([same, , theirs]) => same + theirs).join(''));
  });
});

it('updates behavior.md alike, whatever its line ends', async () => {
  const [old, fresh] = ['Old.', 'New.'].map((text) => ({ text, category: 'quality', priority: 50 }));
  const lines = [null, 'Mine\n'].flatMap((start) => withRules(start, [old], [old], 0).text.split(/(?<=\n)/));
  await holds(textsOf(...lines, lines.join('')), ends, fc.subarray([fresh]), (text, end, active) => {
    const updated = (file) => withRules(file, active, [old, fresh], 0).text;
    expect(updated(`${text}\n`.replaceAll('\n', end))).toBe(updated(`${text}\n`).replaceAll('\n', end));
  });
});

it('finds no reference that leads out of the folder, and the same links whatever the line ends', async () => {
  const texts = textsOf(
    '[a](',
    ')',
    '<',
    '>',
    '[a]: ',
    '../',
    '/',
    '%2e%2e%2f',
    '%00',
    '.git/',
    '$DIR/',
    '`',
    '```',
    'a.md',
  );
  await holds(texts, ends, (text, end) => {
    const found = [...linkedPaths(text), ...mentionedPaths(text, 'docs/a.md')];
    expect(found.filter((name) => !isSafePath(name))).toEqual([]);
    expect(linkedPaths(text.replaceAll('\n', end))).toEqual(linkedPaths(text));
  });
});
