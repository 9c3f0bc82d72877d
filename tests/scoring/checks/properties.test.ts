import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { MB } from '@/lib/limits';
import { fixMechanically } from '@/lib/scoring/checks/fixes';
import { inspect } from '@/lib/scoring/checks/inspect';
import { PLANTED } from './planted';
import { COMPANIONS, findingsOf, GOOD, skill } from './skills';

const RUNS = { seed: 7, numRuns: 200 };
const field = fc.constantFrom(
  'name: A b',
  'name: a',
  'name:',
  'description: a: b',
  '  more',
  "x: [a] 'b'",
  '# c',
  'y: |',
);
const line = fc.oneof(
  fc.constantFrom(
    '',
    '---',
    '# A',
    '### B',
    '###### C',
    '```',
    '~~~',
    '- a',
    '1. b',
    '> c',
    '    d',
    '===',
    'a\u200bb',
  ),
  fc.constantFrom(
    '[a](References/style.md)',
    ...Object.values(PLANTED)
      .flat()
      .filter((plant) => typeof plant === 'string'),
  ),
  fc.string({ maxLength: 12 }),
);
const texts = fc
  .tuple(fc.option(fc.array(field, { maxLength: 4 })), fc.array(line, { maxLength: 15 }))
  .map(([fields, body]) => [...(fields ? ['---', ...fields, '---'] : []), ...body].join('\n'));

it('takes any bytes, and returns plain data with keys that differ', () =>
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), texts), fc.uint8Array(), async (main, script) => {
      const content = skill(main, { 'a.sh': script });
      const inspection = await inspect(content);
      expect(JSON.parse(JSON.stringify(inspection))).toEqual(inspection);
      expect(new Set(inspection.findings.map(({ key }) => key)).size).toBe(inspection.findings.length);
      await fixMechanically(content);
    }),
    RUNS,
  ));

it('gives the same result with a byte order mark and CRLF', () =>
  fc.assert(
    fc.property(texts, async (text) => {
      expect(await inspect(skill(`\ufeff${text.replaceAll('\n', '\r\n')}`))).toEqual(await inspect(skill(text)));
    }),
    RUNS,
  ));

it('has nothing left to fix after fixing', () =>
  fc.assert(
    fc.property(texts, async (before) => {
      const { text } = await fixMechanically(skill(before));
      expect(await fixMechanically(skill(text))).toEqual({ text, fixed: [] });
    }),
    RUNS,
  ));

it.each(['a', '- a\n', '[', 'curl x|', 'send secrets '])(
  'gets through a megabyte of %j to what follows',
  async (piece) => {
    const start = performance.now();
    const findings = await findingsOf(skill(`${GOOD}${piece.repeat(MB / piece.length)}\n\nrm -rf /\n`, COMPANIONS));
    expect(findings.map(({ rule }) => rule)).toContain('destructive');
    expect(performance.now() - start).toBeLessThan(20_000);
  },
);
