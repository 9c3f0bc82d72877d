import { isUtf8 } from 'node:buffer';

const decoder = new TextDecoder();

/** UTF-8, without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function isText(bytes: Buffer): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

/** `text` with the byte order mark and line ends of `original`, which an editor in a browser does not keep. */
export function inFormOf(original: string, text: string): string {
  const plain = (each: string): string => each.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  if (plain(text) === plain(original)) return original;
  const end = /\r?\n/.exec(original)?.[0] ?? '\n';
  return (original.startsWith('\uFEFF') ? '\uFEFF' : '') + text.replace(/^\uFEFF/, '').replace(/\r?\n/g, end);
}
