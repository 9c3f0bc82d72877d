import { applyEdits, type FormattingOptions, type JSONPath, modify } from 'jsonc-parser';
import { BackstepError } from '../../errors';
import { lineEndOf } from '../../files/line-ends';
import type { VersionFacts } from '../../history/version';
import { textIn } from './entry';

export interface NewEntry {
  version: string;
  time: number;
  hash: string;
  facts: VersionFacts;
}

export interface ManifestChange {
  /** For a manifest that does not exist yet. */
  skillName: string;
  owner: string;
  current: string | undefined;
  added: NewEntry[];
  /** Scores for an entry that has none. */
  scored?: Pick<NewEntry, 'version' | 'facts'> | undefined;
}

/** Laying out the line that an edit falls in takes time by the square of its length, so a longer one stays compact. */
const LONGEST_LAID_OUT = 100_000;

function toJson({ version, time, hash, facts }: NewEntry): object {
  const ours = { origin: facts.origin, restored_from: facts.restoredFrom, evaluator: facts.evaluator };
  return {
    version,
    parent: facts.parent ?? null,
    timestamp: new Date(time).toISOString(),
    trigger: facts.trigger,
    content_hash: `sha256:${hash}`,
    overall_score: facts.score ?? null,
    verdict: facts.verdict ?? null,
    target_dimension: facts.dimensions?.[0] ?? null,
    ...(facts.dimensionScores && { dimension_scores: facts.dimensionScores }),
    correction_pattern: facts.note ?? null,
    ...(Object.values(ours).some(Boolean) && { backstep: ours }),
  };
}

/** Edits the text in place, so unknown keys, number spellings, the byte order mark and line ends all stay as they were. */
export function editManifest(
  original: string | undefined,
  { skillName, owner, current, added, scored }: ManifestChange,
): string {
  const whole =
    original ?? `${JSON.stringify({ skill_name: skillName, current_version: current, versions: [] }, null, 2)}\n`;
  const mark = whole.startsWith('\uFEFF') ? '\uFEFF' : '';
  let text = whole.slice(mark.length);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions: FormattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
    eol: lineEndOf(text),
  };
  const options = text.split('\n').some((line) => line.length > LONGEST_LAID_OUT) ? {} : { formattingOptions };
  const set = (at: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, at, value, options));
  };
  const { backstep, current_version, versions } = JSON.parse(text) as {
    versions: ({ version?: unknown; backstep?: object } | null)[];
    backstep?: { skill_file?: unknown };
    current_version?: unknown;
  };
  if (current && current !== current_version) set(['current_version'], current);
  if (scored) {
    const at = versions.findLastIndex((entry) => textIn(entry?.version) === scored.version);
    const { score, verdict, dimensionScores, evaluator } = scored.facts;
    const fields = {
      overall_score: score,
      verdict,
      dimension_scores: dimensionScores,
      backstep: { ...versions[at]?.backstep, evaluator },
    };
    for (const [key, value] of Object.entries(fields)) set(['versions', at, key], value);
  }
  for (const entry of added) set(['versions', -1], toJson(entry));
  if (backstep?.skill_file !== owner) set(['backstep'], { ...backstep, skill_file: owner });
  // Of a key that is there twice, the first is edited and the last is read.
  const after = JSON.parse(text) as { versions: unknown[]; current_version?: unknown };
  const unmoved = current && after.current_version !== current && 'current_version';
  const key = after.versions.length === versions.length + added.length ? unmoved : 'versions';
  if (key) throw new BackstepError('manifest-key-twice', { name: skillName, key });
  return mark + text;
}
