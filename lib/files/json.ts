import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { isRecord } from '../collections';
import { type Notice, notice } from '../errors';
import { LIMITS, MB } from '../limits';
import { realPathOf, statOf } from './read';

export interface JsonFile {
  /** Its real path: people keep such files in a folder of dotfiles, behind a link. */
  file: string;
  mode: number;
  text: string;
  value: unknown;
}

class TooLarge extends RangeError {}

/** Undefined for a missing file. Throws the cause if it is not UTF-8 JSON of a size that Backstep reads. */
export function readJson(path: string): JsonFile | undefined {
  const file = realPathOf(path);
  const stat = file ? statOf(file) : undefined;
  if (!file || !stat?.isFile()) return undefined;
  if (stat.size > LIMITS.manifestBytes) throw new TooLarge(`over the limit of ${LIMITS.manifestBytes / MB} MB`);
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new TypeError('not UTF-8');
  const text = bytes.toString();
  return { file, mode: stat.mode & 0o777, text, value: parseJson(text) };
}

/** For what `readJson` threw. */
export function tooLargeNotice(error: unknown, path: string): Notice | undefined {
  return error instanceof TooLarge
    ? notice('manifest-too-large', { path, limit: LIMITS.manifestBytes / MB })
    : undefined;
}

/** Refuses nesting that would overflow the stack of whatever writes or edits the value later. */
export function parseJson(text: string): unknown {
  if (text.length > 2 * LIMITS.jsonDepth && isTooDeep(text))
    throw new RangeError(`nested more than ${LIMITS.jsonDepth} levels deep`);
  return JSON.parse(text.replace(/^\uFEFF/, ''));
}

function isTooDeep(text: string): boolean {
  // Most files have too few brackets, and counting them is far quicker.
  const count = (bracket: string): number => text.split(bracket, LIMITS.jsonDepth + 2).length - 1;
  if (count('[') + count('{') <= LIMITS.jsonDepth) return false;
  let [depth, quoted] = [0, false];
  for (let at = 0; at < text.length && depth <= LIMITS.jsonDepth; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += Number(character === '\\');
    else if (character === '[' || character === '{') depth += 1;
    else if (character === ']' || character === '}') depth -= 1;
  }
  return depth > LIMITS.jsonDepth;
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
    // Throwing is slow, and a damaged log may have a million lines that are no JSON.
    const value = text.trimEnd().endsWith('}') && parseJson(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
