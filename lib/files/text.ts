import { isUtf8 } from 'node:buffer';
import { BackstepError } from '../errors';
import { eachLine, lineEndOf, withLf } from './line-ends';

const decoder = new TextDecoder();

/** UTF-8, without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function isText(bytes: Buffer): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

/** The first line, counting from 1, with a byte that is not UTF-8. */
export function lineNotUtf8(bytes: Buffer): number | null {
  if (isUtf8(bytes)) return null;
  let number = 1;
  for (const line of eachLine(bytes.toString('latin1'))) {
    if (/[\x80-\xff]/.test(line) && !isUtf8(Buffer.from(line, 'latin1'))) break;
    number += 1;
  }
  return number;
}

/** For showing. Bytes that are not UTF-8 are spelled out, as in `caf\xE9`, so that two of them never look alike. */
export function spelledOut(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, (characters) => {
    const run = Buffer.from(characters, 'latin1');
    return isUtf8(run) ? run.toString() : run.toString('hex').toUpperCase().replace(/../g, '\\x$&');
  });
}

/** The text of a file that is to be edited or sent to a model. */
export function requireText(path: string, bytes: Buffer | undefined): string {
  if (!bytes || bytes.includes(0)) throw new BackstepError('not-text', { path });
  const line = lineNotUtf8(bytes);
  if (line) throw new BackstepError('not-utf-8', { path, line });
  return bytes.toString();
}

/** Without a byte order mark, and with LF for its line ends, as an editor holds it. */
export function plainText(text: string): string {
  return withLf(text.replace(/^\uFEFF/, ''));
}

/** `text` with the byte order mark and line ends of `original`, which an editor in a browser does not keep. */
export function inFormOf(original: string, text: string): string {
  const plain = (each: string): string => each.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  if (plain(text) === plain(original)) return original;
  const end = lineEndOf(original);
  return (original.startsWith('\uFEFF') ? '\uFEFF' : '') + text.replace(/^\uFEFF/, '').replace(/\r?\n/g, end);
}
