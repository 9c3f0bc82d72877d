import { parseDocument } from 'yaml';
import { isRecord } from '../collections';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { decodeText } from '../files/text';

/** What a SKILL.md says of itself, and what about it will trouble an agent. */
export interface SkillSummary {
  hash: string;
  name: string | null;
  description: string | null;
  findings: Notice[];
}

const LONGEST_BLOCK = 100_000;

/** The YAML between the opening `---` lines, and the text after them. Line ends become LF. */
export function splitFrontmatter(text: string): { block: string | null; body: string } {
  const lines = text.split(/\r?\n/);
  const end = lines[0]?.trimEnd() === '---' ? lines.findIndex((line, at) => at > 0 && line.trimEnd() === '---') : -1;
  return { block: end < 0 ? null : lines.slice(1, end).join('\n'), body: lines.slice(end + 1).join('\n') };
}

export function summarise(bytes: Buffer): SkillSummary {
  const nothing = { hash: sha256(bytes), name: null, description: null };
  if (['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))) return { ...nothing, findings: [notice('utf-16')] };
  const { block } = splitFrontmatter(decodeText(bytes));
  if (block === null || block.length > LONGEST_BLOCK) return { ...nothing, findings: [notice('no-frontmatter')] };
  const { fields, finding } = readFields(block);
  return {
    hash: nothing.hash,
    name: textOf(fields.name),
    description: textOf(fields.description),
    findings: finding ? [finding] : [],
  };
}

/** Invalid YAML is read as lenient agents read it: each field by itself, and as plain text if that fails too. */
export function readFields(block: string): { fields: Record<string, unknown>; finding: Notice | null } {
  const whole = parse(block);
  if (whole.fields) return { fields: whole.fields, finding: null };
  const pairs = block.split(/\n(?=[\w-]+:)/).flatMap((field) => {
    const [, key, value = ''] = /^([\w-]+):(.*)$/s.exec(field) ?? [];
    return key ? [[key, parse(field).fields?.[key] ?? value.replace(/\s+/g, ' ')]] : [];
  });
  return { fields: Object.fromEntries(pairs), finding: notice('invalid-yaml', { line: whole.errorLine + 1 }) };
}

function parse(yaml: string): { fields?: Record<string, unknown>; errorLine: number } {
  try {
    const document = parseDocument(yaml, { logLevel: 'silent' });
    const [error] = document.errors;
    const fields: unknown = error ? undefined : (document.toJS() ?? {});
    return isRecord(fields) ? { fields, errorLine: 0 } : { errorLine: error?.linePos?.[0].line ?? 1 };
  } catch {
    // An alias that is undefined, or that expands without bound.
    return { errorLine: 1 };
  }
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || null : null;
}
