import { Lexer, Parser, parseDocument } from 'yaml';
import { isRecord } from '../collections';
import { LIMITS } from '../limits';
import { withLf } from './line-ends';

export interface Frontmatter {
  fields: Record<string, unknown>;
  /** The line of the file at which the YAML goes wrong, if it does. */
  errorLine: number | null;
}

export interface Parts {
  block: string | null;
  /** There is a block, but past the limit. */
  tooLong: boolean;
  body: string;
  bodyLine: number;
}

/** The YAML between the opening `---` lines, and the text after them. Line ends become LF. */
export function splitFrontmatter(text: string): Parts {
  const whole = withLf(text);
  const [all, lines] = /^---[^\S\n]*(?=\n)(.*?)\n---[^\S\n]*(?:\n|$)/s.exec(whole) ?? [];
  if (all === undefined || lines === undefined) return { block: null, tooLong: false, body: whole, bodyLine: 1 };
  const block = lines.slice(1);
  const tooLong = block.length > LIMITS.frontmatterLength;
  return {
    block: tooLong ? null : block,
    tooLong,
    body: whole.slice(all.length),
    bodyLine: lines.split('\n').length + 2,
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
  if (isTooDeep(yaml)) return { errorLine: 1 };
  try {
    // A pretty error quotes its line, and one long line can have an error at every character.
    const document = parseDocument(yaml, { logLevel: 'silent', prettyErrors: false });
    const [error] = document.errors;
    const fields: unknown = error ? undefined : (document.toJS() ?? {});
    return isRecord(fields)
      ? { fields, errorLine: 0 }
      : { errorLine: yaml.slice(0, error?.pos[0] ?? 0).split('\n').length };
  } catch {
    // An alias that is undefined, or that expands without bound.
    return { errorLine: 1 };
  }
}

/** The library recurses, and a pattern that is first used with the stack nearly full ends the process uncatchably. */
function isTooDeep(yaml: string): boolean {
  // Each level takes one of these characters.
  if ((yaml.match(/[[{:?-]/g)?.length ?? 0) <= LIMITS.yamlDepth) return false;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > LIMITS.yamlDepth) return true;
  }
  return false;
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
