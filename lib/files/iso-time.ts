const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d[\d:.]*))? ?(UTC|Z|[+-]\d\d:?\d\d)?$/i;

/**
 * An ISO 8601 date or time, with the liberties that people and programs take. Undefined for any other text, and a
 * `time` of NaN for a day or an hour that does not exist.
 */
export function readIsoTime(text: string, unzoned: 'utc' | 'local'): { time: number; zoned: boolean } | undefined {
  const [, day, clock = '00:00', zone] = ISO.exec(text) ?? [];
  if (!day) return undefined;
  const offset = zone?.toUpperCase().replace('UTC', 'Z') ?? (unzoned === 'utc' ? 'Z' : '');
  // `Date` would carry 30 February over into March.
  const exists = new Date(day).getUTCDate() === Number(day.slice(-2));
  return { time: exists ? Date.parse(`${day}T${clock}${offset}`) : Number.NaN, zoned: zone !== undefined };
}
