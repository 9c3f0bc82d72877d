import { type Notice, notice } from '../errors';
import { readFields, splitFrontmatter, textOf, utf16Of } from '../files/frontmatter';
import { sha256 } from '../files/hash';
import { decodeText, lineNotUtf8 } from '../files/text';
import { LIMITS } from '../limits';
import { SKILL_FILE } from './main-file';

/** What a SKILL.md says of itself, and what about it will trouble an agent. */
export interface SkillSummary {
  hash: string;
  name: string | null;
  description: string | null;
  findings: Notice[];
}

export function summarise(bytes: Buffer): SkillSummary {
  const nothing = { hash: sha256(bytes), name: null, description: null };
  if (utf16Of(bytes)) return { ...nothing, findings: [notice('utf-16')] };
  const line = lineNotUtf8(bytes);
  const encoding = line ? [notice('not-utf-8', { path: SKILL_FILE, line })] : [];
  const { block, tooLong } = splitFrontmatter(decodeText(bytes));
  const absent = tooLong
    ? notice('frontmatter-too-long', { limit: LIMITS.frontmatterLength })
    : notice('no-frontmatter');
  if (block === null) return { ...nothing, findings: [...encoding, absent] };
  const { fields, errorLine } = readFields(block);
  return {
    hash: nothing.hash,
    name: textOf(fields.name),
    description: textOf(fields.description),
    findings: errorLine === null ? encoding : [...encoding, notice('invalid-yaml', { line: errorLine })],
  };
}
