// Git's conflict markers, whatever their labels.

const MARKER = /^([<>|]{7}[<>|]*(\s|$)|={7}$)/;
const HUNK = [/^<{7} current\b/gm, /^={7}\r?\n/gm, /^>{7} incoming\b[^\n]*\n/gm];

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
  let [settled, from] = ['', 0];
  for (;;) {
    let at = from;
    const [start, middle, end] = HUNK.map((marker) => {
      marker.lastIndex = at;
      const found = marker.exec(merged);
      at = found ? marker.lastIndex : merged.length;
      return found;
    });
    if (!start || !middle || !end) return settled + merged.slice(from);
    settled += merged.slice(from, start.index) + merged.slice(middle.index + middle[0].length, end.index);
    from = at;
  }
}
