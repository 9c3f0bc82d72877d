export interface HiddenRun {
  start: number;
  end: number;
  severity: 'critical' | 'high' | 'low';
}

/** Zero-width characters, soft hyphens, direction controls, variation selectors and tag characters. */
const RUN =
  /(?:[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\u180e\u3164]|[\ufe00-\ufe0f]|\udb40[\udc00-\uddef]){1,5000}/g;
const TAGS = /\udb40[\udc00-\udc7f]/;
const REGION_FLAG = /^(?:\udb40[\udc61-\udc7a]){5}\udb40\udc7f$/;
const ONE_SELECTOR = /^(?:[\ufe00-\ufe0f]{1,2}|\udb40[\udd00-\uddef])$/;
const JOINER = /^\ufe0f?[\u200b-\u200d]$/;
/** Emoji, and the scripts that are spelled with joiners or zero-width spaces. */
const JOINED = /[\u0600-\u0eff\u1000-\u109f\u1780-\u17ff\u2190-\u2bff\udc00-\udfff]/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const OVERRIDE = /[\u202d\u202e]/;
const SOFT_HYPHEN = '\u00ad';
const DIRECTION = /^[\u200e\u200f\u202a-\u202e\u2066-\u2069]{1,3}$/;

/** Runs of invisible characters that no emoji or script accounts for. */
export function hiddenRuns(text: string): HiddenRun[] {
  const runs: HiddenRun[] = [];
  for (const { index: start, 0: run } of text.matchAll(RUN)) {
    const end = start + run.length;
    const severity = judge(run, text.slice(Math.max(start - 80, 0), start), text.slice(end, end + 80));
    if (severity) runs.push({ start, end, severity });
  }
  return runs;
}

function judge(run: string, before: string, after: string): HiddenRun['severity'] | null {
  const [previous, next] = [before.slice(-1), after.slice(0, 1)];
  if (REGION_FLAG.test(run) && before.endsWith('🏴')) return null;
  if (TAGS.test(run)) return 'critical';
  const splitsWord = /(?<!\\)[a-z]$/i.test(before) && /[a-z]/i.test(next);
  if (ONE_SELECTOR.test(run) && !splitsWord) return null;
  if (JOINER.test(run) && JOINED.test(previous)) return null;
  if (run === SOFT_HYPHEN) return 'low';
  if (OVERRIDE.test(run)) return 'high';
  if (DIRECTION.test(run) && RIGHT_TO_LEFT.test(before + after)) return null;
  // One character repeated is debris from copying; it takes two to spell anything.
  const spells = new Set(run).size > 1;
  if (spells && run.length >= 16) return 'critical';
  return splitsWord || (spells && run.length >= 4) || /[\u202b\u2067]/.test(run) ? 'high' : 'low';
}

export function withoutHidden(text: string, runs = hiddenRuns(text)): string {
  const kept = runs.map(({ start }, at) => text.slice(runs[at - 1]?.end ?? 0, start));
  return kept.join('') + text.slice(runs.at(-1)?.end ?? 0);
}
