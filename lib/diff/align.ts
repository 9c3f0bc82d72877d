/** A removed line and the added line beside it, by their places in the block. */
export type Pair = [removed: number | null, added: number | null];

const MOST_COMPARISONS = 900;
const LEAST_ALIKE = 0.4;

function wordsOf(line: string): Set<string> {
  return new Set(line.slice(0, 1000).match(/\w+|[^\s\w]/gu));
}

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  const ratio = (2 * shared) / (a.size + b.size || 1);
  return ratio >= LEAST_ALIKE ? ratio : 0;
}

/** Lays a block's lines side by side, so that an edited line stands beside what it became. */
export function alignLines(removed: string[], added: string[]): Pair[] {
  const comparisons = removed.length * added.length;
  const anchors =
    comparisons > 1 && comparisons <= MOST_COMPARISONS ? mostAlike(removed.map(wordsOf), added.map(wordsOf)) : [];
  const pairs: Pair[] = [];
  let [left, right] = [0, 0];
  for (const [nextLeft, nextRight] of [...anchors, [removed.length, added.length] as const]) {
    while (left < nextLeft || right < nextRight)
      pairs.push([left < nextLeft ? left++ : null, right < nextRight ? right++ : null]);
    if (left < removed.length) pairs.push([left++, right++]);
  }
  return pairs;
}

/** The pairs, in order, whose likeness adds up to the most. */
function mostAlike(left: Set<string>[], right: Set<string>[]): (readonly [number, number])[] {
  const width = right.length + 1;
  const table = new Float64Array((left.length + 1) * width);
  const best = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (const [i, a] of [...left.entries()].reverse()) {
    for (const [j, b] of [...right.entries()].reverse())
      table[i * width + j] = Math.max(best(i + 1, j), best(i, j + 1), best(i + 1, j + 1) + likeness(a, b));
  }
  const anchors: (readonly [number, number])[] = [];
  for (let [i, j] = [0, 0]; i < left.length && j < right.length;) {
    if (best(i, j) === best(i + 1, j)) i += 1;
    else if (best(i, j) === best(i, j + 1)) j += 1;
    else anchors.push([i++, j++]);
  }
  return anchors;
}
