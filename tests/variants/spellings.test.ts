import { expect, it } from 'vitest';
import { amountIn } from '@/lib/checkpoints/autopilot/markdown';
import { readEntry, timeIn } from '@/lib/skills/manifest/entry';

it.each([
  '2026-03-04T16:00:00+02',
  '2026-03-04T14:00:00,000Z',
  '2026-3-4 9:00 -05:00',
  '2026.03.04 14:00 GMT',
  '2026/03/04 2:00 PM',
  'Wed Mar  4 06:00:00 PST 2026',
  'Wed Mar 04 2026 15:00:00 GMT+0100 (Central European Standard Time)',
  '1772632800.0',
])('reads the time %s', (text) => {
  expect(timeIn(text)).toBe(Date.UTC(2026, 2, 4, 14));
});

it.each(['2026-02-30', '2026-03-04T25:00', 'before 2026', 'March 2026', '2026-03', '4 March 2026 14:00 JST'])(
  'makes up no time for %s',
  (text) => {
    expect(timeIn(text)).toBeNull();
  },
);

it.each([
  ['USD 2.70', 2.7],
  ['＄２.７０', 2.7],
  ['$2.70 120K tokens', 2.7],
  ['$1 200.50', null],
  ['$1\u202f200', null],
  ["1'200", null],
  ['85 cents', null],
  ['5 €', null],
  ['15 %', null],
])('reads the amount %s as %s', (text, amount) => {
  expect(amountIn(text)).toBe(amount);
});

it.each([
  [
    { overall_score: '73/100', verdict: 'pass.' },
    { score: 73, verdict: 'PASS' },
  ],
  [
    { overall_score: '7/10', verdict: 'ＦＡＩＬ (partial)' },
    { score: undefined, verdict: 'FAIL (partial)' },
  ],
  [{ dimension_scores: { D1: '7 / 10', D10: 3 } }, { dimensionScores: { D1: 7 } }],
])('reads the scores %j', (fields, facts) => {
  expect(readEntry({ version: '1.0.0', ...fields })[0].facts).toMatchObject(facts);
});
