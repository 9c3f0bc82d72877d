import { utf16Of } from '../../files/frontmatter';
import { withLf } from '../../files/line-ends';
import { decodeText } from '../../files/text';
import type { SkillContent } from '../finding';

const TEXT_NAME = /\.(?:mdx?|txt|(?:ba|z)?sh|ps1|py|[cm]?[jt]s|rb|pl)$/i;

export function isBinary(bytes: Buffer): boolean {
  return !utf16Of(bytes) && bytes.subarray(0, 8000).includes(0);
}

/** A stray NUL does not stop a script from running, so it must not stop it from being read. */
export function isReadable(name: string, bytes: Buffer): boolean {
  return !isBinary(bytes) || TEXT_NAME.test(name) || bytes.toString('latin1', 0, 2) === '#!';
}

/** Without a byte order mark, and with LF for every line end. */
export function readText(bytes: Buffer): string {
  const utf16 = utf16Of(bytes);
  return withLf(utf16 ? new TextDecoder(utf16).decode(bytes) : decodeText(bytes));
}

/** Turns offsets into line numbers. It is quickest when they are asked for in order. */
export function lineFinder(text: string): (offset: number) => number {
  let [line, start, end] = [0, 0, -1];
  return (offset) => {
    if (offset < start) [line, start, end] = [0, 0, -1];
    while (end < Math.min(offset, text.length)) {
      start = end + 1;
      const next = text.indexOf('\n', start);
      end = next < 0 ? text.length : next;
      line += 1;
    }
    return line;
  };
}

/** One expression for several, so that a long list can be written a line at a time. */
export function anyOf(...parts: RegExp[]): RegExp {
  return new RegExp(parts.map(({ source }) => source).join('|'), 'i');
}

/** A template for expressions that are built from others. */
export function pattern({ raw }: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw({ raw }, ...parts.map(({ source }) => `(?:${source})`)), 'i');
}

export function entryBytes({ files, entry }: SkillContent): Buffer {
  return files.find(({ name }) => name === entry)?.bytes ?? Buffer.alloc(0);
}
