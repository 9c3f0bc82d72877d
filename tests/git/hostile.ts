import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';

// What git allows in names and messages, and a parser could take for git's own punctuation.

const ID = 'a'.repeat(40);
/** Ends a line for a regular expression, or is cut by `trim`, and means nothing to git. */
const WIDE_SPACES = ['\u2028', '\u2029', '\u3000', '\u00a0', '\ufeff'];
const IN_REFS = ['a', 'é', '日', '-', '"', "'", '%', '$&', '#', '(', ...WIDE_SPACES];
const IN_LINES = [...IN_REFS, ' ', '\t', '\r', '\x01', '\x1e', '\x1f', '\x7f', ':', '\\', '*', '?', '[', '!'];
const LOOKALIKES = [
  `\u2028parent ${ID}\u2028`,
  `\u2028${ID} ${ID}`,
  `:100644 100644 ${ID} ${ID} M`,
  ':(glob)',
  '--all',
];

const textOf = (units, minLength = 1) => fc.string({ unit: fc.constantFrom(...units), minLength, maxLength: 4 });
const line = textOf([...IN_LINES, ...LOOKALIKES], 0);

export const refName = textOf(IN_REFS);
/** Git takes spaces off the ends of a name and a subject. */
export const trimmedLine = fc.oneof(
  { weight: 5, arbitrary: line.map((text) => `é${text}\u3000`) },
  { weight: 1, arbitrary: fc.constant('') },
);
export const body = fc.array(line, { maxLength: 3 }).map((lines) => lines.join('\n'));

const segment = textOf([...IN_LINES, ...LOOKALIKES, '\n']).filter((name) => Buffer.byteLength(name) < 250);
export const fileNames = fc.uniqueArray(
  fc.oneof(
    segment,
    fc.tuple(segment, segment).map(([folder, name]) => `${folder}.d/${name}`),
  ),
  { minLength: 4, maxLength: 12 },
);

export const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const data = (content) => bytesOf(`data ${Buffer.byteLength(content)}\n`, content, '\n');
const quoted = (name) => `"${[...Buffer.from(name)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')}"`;

/** A commit on `main` in the language of `git fast-import`. A file is `[name, content]`, and null content removes it. */
export function commitOf({ author = 'A', message = 'M', seconds = 1_700_000_000, files = [] }) {
  return bytesOf(
    'commit refs/heads/main\nauthor ',
    author,
    ` <a@example.com> ${seconds} +0000\ncommitter C <c@example.com> ${seconds} +0000\n`,
    data(message),
    ...files.map(([name, content]) =>
      content === null ? `D ${quoted(name)}\n` : bytesOf(`M 100644 inline ${quoted(name)}\n`, data(content)),
    ),
  );
}

export function importInto(space, ...commands) {
  execFileSync('git', ['fast-import', '--quiet'], { cwd: space.root, env: space.env, input: bytesOf(...commands) });
}
