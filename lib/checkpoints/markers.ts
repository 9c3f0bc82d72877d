// Git's conflict markers, whatever their labels.

const MARKER = /^([<>|]{7,}(\s|$)|={7}$)/;
const HUNK = /^<{7} current\b.*?^={7}\r?\n(.*?)^>{7} incoming\b[^\n]*\n/gms;

/** The marker lines of a text, counted from 1. */
export function markersIn(text: string): { line: number; marker: string }[] {
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .flatMap((line, at) => (MARKER.test(line.trimEnd()) ? [{ line: at + 1, marker: line.trimEnd() }] : []));
}

/** The first marker that neither side has. One that a side has is the file's own text, as in a manual about git. */
export function strayMarker(text: string, sides: string[]): { line: number; marker: string } | null {
  const own = new Set(sides.flatMap(markersIn).map(({ marker }) => marker));
  return markersIn(text).find(({ marker }) => !own.has(marker)) ?? null;
}

/** A merge with each conflict settled for the incoming side. */
export function withIncomingHunks(merged: string): string {
  return merged.replace(HUNK, '$1');
}
