import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { localTime, readMoment } from '@/lib/rules/moment';

const NOW = Date.parse('2026-05-20T12:00:00Z');

beforeAll(() => void vi.stubEnv('TZ', 'Europe/Berlin'));
afterAll(() => void vi.unstubAllEnvs());

it.each([
  ['2026-04-10T14:30:00Z', '2026-04-10T14:30:00.000Z', null],
  ['2026-04-10T14:30:00.123456+00:00', '2026-04-10T14:30:00.123Z', null],
  ['2026-04-10 14:30 UTC', '2026-04-10T14:30:00.000Z', null],
  ['2026-04-10 14:30:00 -05:00', '2026-04-10T19:30:00.000Z', null],
  ['Fri, 10 Apr 2026 14:30:00 GMT', '2026-04-10T14:30:00.000Z', null],
  ['1775831400', '2026-04-10T14:30:00.000Z', null],
  ['2026-04-10T14:30', '2026-04-10T12:30:00.000Z', 'Europe/Berlin'],
  ['  2026-01-10   14:30 ', '2026-01-10T13:30:00.000Z', 'Europe/Berlin'],
  ['2026-04-10', '2026-04-09T22:00:00.000Z', 'Europe/Berlin'],
  ['2026/4/10', '2026-04-09T22:00:00.000Z', 'Europe/Berlin'],
  ['10 April 2026', '2026-04-09T22:00:00.000Z', 'Europe/Berlin'],
  ['apr 10, 2026 2:30 PM', '2026-04-10T12:30:00.000Z', 'Europe/Berlin'],
  ['25/04/2026', '2026-04-24T22:00:00.000Z', 'Europe/Berlin'],
  ['25.04.2026 08:00', '2026-04-25T06:00:00.000Z', 'Europe/Berlin'],
  ['4/25/2026', '2026-04-24T22:00:00.000Z', 'Europe/Berlin'],
  ['yesterday 3pm', '2026-05-19T13:00:00.000Z', 'Europe/Berlin'],
  ['2 days ago', '2026-05-18T12:00:00.000Z', 'Europe/Berlin'],
  ['90 minutes ago', '2026-05-20T10:30:00.000Z', 'Europe/Berlin'],
  ['last friday', '2026-05-14T22:00:00.000Z', 'Europe/Berlin'],
  ['today', '2026-05-19T22:00:00.000Z', 'Europe/Berlin'],
  ['Yesterday', '2026-05-18T22:00:00.000Z', 'Europe/Berlin'],
  ['yesterday noon', '2026-05-19T10:00:00.000Z', 'Europe/Berlin'],
  ['now', '2026-05-20T12:00:00.000Z', 'Europe/Berlin'],
])('reads %s', async (text, iso, zone) => {
  const moment = await readMoment(text, NOW);
  expect([new Date(moment.time).toISOString(), moment.zone]).toEqual([iso, zone]);
});

it.each([
  ['01/02/2026', 'bad-time-ambiguous'],
  ['4.10.26 09:00', 'bad-time-ambiguous'],
  ['2026-02-30', 'bad-time'],
  ['2026-13-01', 'bad-time'],
  ['2026-04-10 25:00', 'bad-time'],
  ['2026-04-10 or so', 'bad-time'],
  ['3', 'bad-time'],
  ['', 'bad-time'],
  ['tomorrow', 'bad-time-future'],
])('refuses “%s”', (text, code) => expect(readMoment(text, NOW)).rejects.toMatchObject({ code }));

it('reads back every time that it prints', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1e9, max: NOW / 1000 }), async (seconds) => {
      for (const text of [localTime(seconds * 1000), new Date(seconds * 1000).toISOString()])
        expect((await readMoment(text, NOW)).time).toBe(seconds * 1000);
    }),
  ));
