import { alignLines } from './align';
import type { DiffLines } from './types';

// Turns a file's diff into the rows of a view. Runs in the browser.

export type Layout = 'split' | 'unified';

export interface Line {
  /** Counts from 1. */
  number: number;
  text: string;
}

export type LineRow =
  | { kind: 'same'; before: Line; after: Line }
  /** In a unified view only the side that `only` names is drawn; the other is there to mark words against. */
  | { kind: 'change'; before: Line | null; after: Line | null; only?: 'before' | 'after'; first: boolean }
  /** Unchanged lines, from line `from` of the old text. */
  | { kind: 'fold'; from: number; count: number };

const CONTEXT = 3;

/** A line that stays in view though it is unchanged. */
export interface Pin {
  side: 'before' | 'after';
  line: number;
}

/** `isOpen` is asked of each stretch that could be folded, with its first line in the old text. */
export function lineRows(
  { before, added, blocks }: DiffLines,
  layout: Layout,
  isOpen: (from: number) => boolean,
  pins: Pin[] = [],
): LineRow[] {
  const rows: LineRow[] = [];
  let [at, shift, taken] = [0, 0, 0];
  const same = (from: number, to: number): void => {
    for (let line = from; line < to; line++) {
      const text = before[line] ?? '';
      rows.push({ kind: 'same', before: { number: line + 1, text }, after: { number: line + shift + 1, text } });
    }
  };
  const unchanged = (to: number, lead: number, trail: number): void => {
    const pinned = pins
      .map(({ side, line }) => line - 1 - (side === 'after' ? shift : 0))
      .filter((line) => line >= at && line < to);
    let [start, context] = [at, lead];
    for (const end of [...pinned.sort((a, b) => a - b), to]) {
      const gap = end === to ? trail : CONTEXT;
      const [from, count] = [start + context, end - start - context - gap];
      if (count < 2 || isOpen(from + 1)) same(start, end);
      else {
        same(start, from);
        rows.push({ kind: 'fold', from: from + 1, count });
        same(end - gap, end);
      }
      [start, context] = [end, 1 + CONTEXT];
    }
  };

  blocks.forEach((block, index) => {
    unchanged(block.before, index === 0 ? 0 : CONTEXT, CONTEXT);
    const [old, next] = [
      before.slice(block.before, block.before + block.removed),
      added.slice(taken, taken + block.added),
    ];
    const lineOf = (texts: string[], start: number, place: number | null): Line | null =>
      place === null ? null : { number: start + place + 1, text: texts[place] ?? '' };
    const pairs = alignLines(old, next).map(([left, right]) => ({
      before: lineOf(old, block.before, left),
      after: lineOf(next, block.after, right),
    }));
    const drawn =
      layout === 'split'
        ? pairs
        : (['before', 'after'] as const).flatMap((only) =>
            pairs.filter((pair) => pair[only]).map((pair) => ({ ...pair, only })),
          );
    for (const [place, row] of drawn.entries()) rows.push({ kind: 'change', ...row, first: place === 0 });
    at = block.before + block.removed;
    shift += block.added - block.removed;
    taken += block.added;
  });
  unchanged(before.length, blocks.length === 0 ? 0 : CONTEXT, 0);
  return rows;
}
