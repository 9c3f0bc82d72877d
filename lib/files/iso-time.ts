const ISO =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?))? ?(UTC|GMT|Z|[+-]\d\d:?\d\d|(?<=:\S{2,15} ?)[+-]\d\d)?$/i;

/**
 * An ISO 8601 date or time, with the liberties that people and programs take. Undefined for any other text, and a
 * `time` of NaN for a day or an hour that does not exist.
 */
export function readIsoTime(text: string, unzoned: 'utc' | 'local'): { time: number; zoned: boolean } | undefined {
  const [, year, month = '', date = '', written = '00:00', zone] = ISO.exec(text) ?? [];
  if (!year) return undefined;
  const day = `${year}-${month.padStart(2, '0')}-${date.padStart(2, '0')}`;
  const clock = written.replace(/^\d:/, '0$&').replace(',', '.');
  const offset = zone?.replace(/^[a-z]+/i, 'Z').replace(/^.\d\d$/, '$&:00') ?? (unzoned === 'utc' ? 'Z' : '');
  // `Date` would carry 30 February over into March.
  const exists = new Date(day).getUTCDate() === Number(date);
  return { time: exists ? Date.parse(`${day}T${clock}${offset}`) : Number.NaN, zoned: zone !== undefined };
}
