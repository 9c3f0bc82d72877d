import { parseDocument } from 'yaml';
import { isRecord } from '../collections';

export interface Frontmatter {
  fields: Record<string, unknown>;
  /** The line of the file at which the YAML goes wrong, if it does. */
  errorLine: number | null;
}

const LONGEST_BLOCK = 100_000;

/** The YAML between the opening `---` lines, and the text after them. Line ends become LF. */
export function splitFrontmatter(text: string): { block: string | null; body: string; bodyLine: number } {
  const lines = text.split(/\r?\n/);
  const end = lines[0]?.trimEnd() === '---' ? lines.findIndex((line, at) => at > 0 && line.trimEnd() === '---') : -1;
  const block = end < 0 ? null : lines.slice(1, end).join('\n');
  return {
    block: block !== null && block.length <= LONGEST_BLOCK ? block : null,
    body: lines.slice(end + 1).join('\n'),
    bodyLine: end + 2,
  };
}

/** Each top-level field with the lines that continue it. Joined by LF, they are the block again. */
export function splitFields(block: string): string[] {
  return block.split(/\n(?=[\w-]+:)/);
}

/** Invalid YAML is read as lenient agents read it: each field by itself, and as plain text if that fails too. */
export function readFields(block: string): Frontmatter {
  const whole = parse(block);
  if (whole.fields) return { fields: whole.fields, errorLine: null };
  const pairs = splitFields(block).flatMap((field) => {
    const [, key, value = ''] = /^([\w-]+):(.*)$/s.exec(field) ?? [];
    return key ? [[key, parse(field).fields?.[key] ?? value.replace(/\s+/g, ' ')]] : [];
  });
  return { fields: Object.fromEntries(pairs), errorLine: whole.errorLine + 1 };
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

export function textOf(value: unknown): string | null {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || null : null;
}

/** Which UTF-16 the byte order mark announces, if any. */
export function utf16Of(bytes: Buffer): 'utf-16le' | 'utf-16be' | null {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  return mark === 'feff' ? 'utf-16be' : null;
}
