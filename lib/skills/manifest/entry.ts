import { isRecord } from '../../collections';
import { readIsoTime } from '../../files/iso-time';
import type { VersionFacts } from '../../history/version';
import { DIMENSIONS } from '../../scoring/dimensions';

// A language model writes most manifests, so each field is read in every spelling seen in the field and is optional.

export interface ManifestEntry {
  version: string;
  time: number | null;
  /** Bare hex; null where the manifest's is made up. */
  hash: string | null;
  facts: VersionFacts;
}

export function textIn(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}

function numberIn(value: unknown, most: number): number | undefined {
  const number = Number(
    textIn(isRecord(value) ? value.score : value)
      ?.replace(',', '.')
      .replace(/(?<=\d) ?\/ ?(\d+)$/, (all, of) => (Number(of) === most ? '' : all)),
  );
  return number >= 0 && number <= most ? number : undefined;
}

/** `D1`, `structure` and `D1_structure` are all 0. */
function dimensionIndex(key: string): number {
  const name = key.toLowerCase();
  const number = Number(/^d(\d)(?!\d)/.exec(name)?.[1]);
  return DIMENSIONS.findIndex((dimension, at) => name === dimension || number === at + 1);
}

const LONGEST_DATE = 100;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const ZONED = /(?:\dz|\b(?:utc|gmt|[ecmp][sd]t)\b|:\d\d(?:\.\d+)? ?[+-]\d\d:?\d\d)/i;

/** A date with no zone is UTC, as SkillCompass writes them. One that could be day-first or month-first is unknown. */
export function timeIn(value: unknown): number | null {
  const text = textIn(value) ?? '';
  if (/^\d{10}(\d{3}|\.\d+)?$/.test(text)) return Math.round(Number(text) * (/^\d{13}/.test(text) ? 1 : 1000));
  const time = readIsoTime(text, 'utc')?.time ?? (text.length <= LONGEST_DATE ? timeInWords(text) : Number.NaN);
  return Number.isNaN(time) ? null : time;
}

/** `Date.parse` finds a date in almost anything, as in `before 2026`, so it gets only what names a day. */
function timeInWords(text: string): number {
  const namesDay = MONTH.test(text) && /\b\d{4}\b/.test(text) && /(?<![\d:])\d\d?(?![\d:])/.test(text);
  if (!namesDay && !/^\d{4}[-/.]\d\d?[-/.]\d/.test(text)) return Number.NaN;
  return Date.parse(ZONED.test(text) ? text : `${text} UTC`);
}

function dimensionScoresIn(value: unknown): Record<string, number> | undefined {
  const scores = Object.entries(isRecord(value) ? value : {}).flatMap(([key, given]) => {
    const [at, score] = [dimensionIndex(key), numberIn(given, 10)];
    return at < 0 || score === undefined ? [] : [[`D${at + 1}`, score] as const];
  });
  return scores.length > 0 ? Object.fromEntries(scores) : undefined;
}

export function readEntry(raw: unknown): ManifestEntry[] {
  const version = isRecord(raw) ? textIn(raw.version) : undefined;
  if (!isRecord(raw) || !version) return [];
  const ours = isRecord(raw.backstep) ? raw.backstep : {};
  const dimensions = [raw.target_dimension].flat().flatMap((each) => textIn(each) ?? []);
  const facts: VersionFacts = {
    score: numberIn(raw.overall_score, 100),
    verdict: textIn(raw.verdict)
      ?.normalize('NFKC')
      .replace(/^(pass|caution|fail)\b\.?/i, (_, word: string) => word.toUpperCase()),
    trigger: textIn(raw.trigger)?.toLowerCase(),
    dimensions: dimensions.map((each) => DIMENSIONS[dimensionIndex(each)] ?? each),
    dimensionScores: dimensionScoresIn(raw.dimension_scores),
    note: textIn(raw.correction_pattern),
    parent: textIn(raw.parent),
    origin: ours.origin === 'safety' ? 'safety' : undefined,
    restoredFrom: textIn(ours.restored_from),
    evaluator: textIn(ours.evaluator),
  };
  const hash = /^(?:sha256:)?([0-9a-f]{64})$/.exec(textIn(raw.content_hash)?.toLowerCase() ?? '')?.[1] ?? null;
  return [{ version, time: timeIn(raw.timestamp ?? raw.date), hash, facts }];
}
