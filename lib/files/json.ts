import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { isRecord } from '../collections';
import { LIMITS } from '../limits';
import { realPathOf, statOf } from './read';

export interface JsonFile {
  /** Its real path: people keep such files in a folder of dotfiles, behind a link. */
  file: string;
  mode: number;
  text: string;
  value: unknown;
}

/** Undefined for a missing file. Throws the cause if it is not UTF-8 JSON of a size that Backstep reads. */
export function readJson(path: string): JsonFile | undefined {
  const file = realPathOf(path);
  const stat = file ? statOf(file) : undefined;
  if (!file || !stat?.isFile()) return undefined;
  if (stat.size > LIMITS.manifestBytes) throw new RangeError(`${stat.size} > ${LIMITS.manifestBytes} bytes`);
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new TypeError('not UTF-8');
  const text = bytes.toString();
  return { file, mode: stat.mode & 0o777, text, value: JSON.parse(text.replace(/^\uFEFF/, '')) };
}

export function valueAt(value: unknown, path: JSONPath): unknown {
  return path.reduce((at, key) => (isRecord(at) || Array.isArray(at) ? Reflect.get(at, key) : undefined), value);
}

/** Sets one value, or removes it with `undefined`. Every other value keeps its spelling, and the file its indentation. */
export function setInJson(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0];
  const formattingOptions = indent ? { insertSpaces: indent[0] === ' ', tabSize: indent.length } : undefined;
  const body = text.replace(/^\uFEFF/, '');
  return text.slice(0, text.length - body.length) + applyEdits(body, modify(body, path, value, { formattingOptions }));
}

/** The object that a JSON text holds, if it is JSON and holds one. */
export function parseRecord(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
