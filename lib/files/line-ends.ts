export type LineEnd = '\n' | '\r\n' | '\r';

/** What ends the first line. A CR by itself counts only in a text with no LF: elsewhere it is a stray character. */
export function lineEndOf(text: string): LineEnd {
  const at = text.indexOf('\n');
  if (at < 0) return text.includes('\r') ? '\r' : '\n';
  return text[at - 1] === '\r' ? '\r\n' : '\n';
}

export function withLf(text: string): string {
  return text.replaceAll(lineEndOf(text) === '\r' ? '\r' : '\r\n', '\n');
}

/** Each with its own line end. */
export function wholeLines(text: string): string[] {
  return text.split(lineEndOf(text) === '\r' ? /(?<=\r)/ : /(?<=\n)/);
}

/** One at a time, for files too long to hold as a list. Every LF, CRLF and CR ends a line. */
export function* eachLine(text: string): Generator<string> {
  let start = 0;
  for (const { index, 0: end } of text.matchAll(/\r\n?|\n/g)) {
    yield text.slice(start, index);
    start = index + end.length;
  }
  yield text.slice(start);
}

export function hasMoreLines(text: string, most: number): boolean {
  if (text.length <= most) return false;
  const ends = /\r\n?|\n/g;
  let count = 0;
  while (count <= most && ends.test(text)) count += 1;
  return count > most;
}
