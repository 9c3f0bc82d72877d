import { BackstepError } from '../errors';
import { readIsoTime } from '../files/iso-time';
import type { Moment } from './details';

const LONGEST = 100;
const MINUTE_MS = 60_000;

/** To the second, with its offset from UTC. It is what a whole set of rules has in place of a version. */
export function localTime(time: number): string {
  const offset = -new Date(time).getTimezoneOffset();
  const clock = new Date(time + offset * MINUTE_MS).toISOString().slice(0, 19).replace('T', ' ');
  const hours = new Date(Math.abs(offset) * MINUTE_MS).toISOString().slice(11, 16);
  return `${clock} ${offset < 0 ? '-' : '+'}${hours}`;
}

function toMoment(time: number, zoned: boolean): Moment {
  return { time, local: localTime(time), zone: zoned ? null : Intl.DateTimeFormat().resolvedOptions().timeZone };
}

async function parse(text: string, now: number): Promise<Moment | undefined> {
  if (/^\d{10}(\d{3})?$/.test(text)) return toMoment(Number(text.padEnd(13, '0')), true);
  const iso = readIsoTime(text, 'local');
  if (iso) return Number.isNaN(iso.time) ? undefined : toMoment(iso.time, iso.zoned);
  const [result] = (await import('chrono-node/en')).parse(text, new Date(now));
  if (result?.text.length !== text.length || result.end) return undefined;
  const { start } = result;
  const date = start.date();
  // The parser puts a date with no time at noon. "3 days ago" keeps the present time of day, and "today" names a day.
  const relative = [...start.tags()].some((tag) => /relativeDate|casualReference\/(?!today|yesterday)/.test(tag));
  if (!start.isCertain('hour') && !relative) date.setHours(0, 0, 0, 0);
  return toMoment(date.getTime(), !relative && start.isCertain('timezoneOffset'));
}

/** A past moment, as people type it. With no zone it is local, and with no time it is the start of the day. */
export async function readMoment(typed: string, now: number): Promise<Moment> {
  const text = typed.normalize('NFKC').trim().replace(/\s+/g, ' ');
  const [, first = 0, second = 0] = (/(?:^| )(\d\d?)[./-](\d\d?)(?![\d:])/.exec(text) ?? []).map(Number);
  if (first !== second && Math.max(first, second) <= 12) throw new BackstepError('bad-time-ambiguous', { text });
  const moment = text.length <= LONGEST ? await parse(text, now) : undefined;
  if (!moment) throw new BackstepError('bad-time', { text: text.slice(0, LONGEST) });
  if (moment.time > now) throw new BackstepError('bad-time-future', { text, time: moment.local });
  return moment;
}
