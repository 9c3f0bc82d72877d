import { compareText, unique } from '../../collections';
import type { Finding } from '../finding';
import { termsOf } from './words';

/** Samples of a skill's wording, as hashes. Two texts share about as much as their samples do. */
export interface Profile {
  /** Terms of the name and description. */
  purpose: number[];
  /** Runs of three terms in the body. */
  wording: number[];
  /** The description's line. */
  line: number;
}

export interface Overlap {
  findings: Finding[];
  similar: { name: string; percent: number }[];
}

const SAMPLE = 48;
const SAMPLED_CHARACTERS = 20_000;
/** A few shared terms are chance, however short both texts are. */
const FEWEST_TERMS = 6;
const LISTED_FROM = 30;
const LISTED = 5;
const COSTS = [
  { from: 85, cost: 70, severity: 'error' },
  { from: 70, cost: 40, severity: 'warning' },
  { from: 55, cost: 20, severity: 'info' },
] as const;

export function profileOf(purpose: string, body: string, line: number): Profile {
  const terms = termsOf(body.slice(0, SAMPLED_CHARACTERS)).map(hash);
  const runs = terms.slice(2).map((term, at) => mix(mix(mix(terms[at] ?? 0) ^ (terms[at + 1] ?? 0)) ^ term));
  return { purpose: sample(termsOf(purpose).map(hash)), wording: sample(runs), line };
}

function hash(term: string): number {
  let value = 0;
  for (let at = 0; at < term.length; at++) value = mix(value ^ term.charCodeAt(at));
  return value;
}

function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  return (spread ^ (spread >>> 13)) >>> 0;
}

/** The lowest hashes, so that every text samples the same terms. Three bytes of each tell them apart well enough. */
function sample(hashes: number[]): number[] {
  const lowest = new Set<number>();
  for (const value of new Uint32Array(hashes).sort()) if (lowest.add(value).size === SAMPLE) break;
  return unique([...lowest].map((value) => value & 0xffffff));
}

/** Similarity depends on the two skills alone, with no weighting by rarity, so unrelated skills never move a score. */
export function overlapIndex(
  others: { id: string; name: string; profile: Profile }[],
): (profile: Profile, entry: string, exceptIds: string[]) => Overlap {
  const byPurpose = matcher(others.map(({ profile }) => profile.purpose));
  const byWording = matcher(others.map(({ profile }) => profile.wording));
  return (profile, entry, exceptIds) => {
    const [purpose, wording] = [byPurpose(profile.purpose), byWording(profile.wording)];
    const close: Overlap['similar'] = [];
    others.forEach(({ id, name }, at) => {
      const percent = Math.max(purpose[at] ?? 0, wording[at] ?? 0);
      if (percent >= LISTED_FROM && !exceptIds.includes(id)) close.push({ name, percent });
    });
    const similar = close.sort((a, b) => b.percent - a.percent || compareText(a.name, b.name)).slice(0, LISTED);
    return { findings: findingsFor(similar[0], entry, profile.line), similar };
  };
}

/** Gives the percentage that a sample shares with each of `samples` (Dice's coefficient). */
function matcher(samples: number[][]): (sample: number[]) => Uint8Array {
  const holders = new Map<number, number[]>();
  samples.forEach((values, at) => {
    for (const value of values) holders.get(value)?.push(at) ?? holders.set(value, [at]);
  });
  return (values) => {
    const shared = new Uint8Array(samples.length);
    for (const value of values) for (const at of holders.get(value) ?? []) shared[at] = (shared[at] ?? 0) + 1;
    for (let at = 0; at < shared.length; at++) {
      if (shared[at] === 0) continue;
      const both = Math.max(values.length + (samples[at]?.length ?? 0), 2 * FEWEST_TERMS);
      shared[at] = Math.round((200 * (shared[at] ?? 0)) / both);
    }
    return shared;
  };
}

function findingsFor(closest: Overlap['similar'][number] | undefined, file: string, line: number): Finding[] {
  const band = closest && COSTS.find(({ from }) => closest.percent >= from);
  if (!band) return [];
  const { cost, severity } = band;
  const key = `overlap:${closest.name}`;
  return [{ dimension: 'uniqueness', rule: 'overlap', params: { ...closest }, severity, cost, file, line, key }];
}
