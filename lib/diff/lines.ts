import { diffArrays } from 'diff';
import type { Context } from '../context';
import { lineNotUtf8, spelledOut } from '../files/text';
import { diffTexts } from '../git/diff';
import type { Block, TextForm } from './types';

/** jsdiff's time grows with the square of the edit. Past either of these, starting git is quicker. */
const LONGEST_EDIT_IN_PROCESS = 250;
const MOST_LINES_IN_PROCESS = 10_000;

/** Lines without their ends, so that a change of line ends is one notice and not a change to every line. */
export function splitLines(bytes: Buffer): { lines: string[]; form: TextForm } {
  const text = spelledOut(bytes);
  const bom = text.startsWith('\uFEFF');
  const [crlf, lf] = [text.includes('\r\n'), /(?<!\r)\n/.test(text)];
  const lines = text.slice(Number(bom)).split(crlf ? /\r?\n/ : '\n');
  const finalNewline = lines.at(-1) === '';
  if (finalNewline) lines.pop();
  const lineEnds = crlf ? (lf ? 'mixed' : 'CRLF') : lf ? 'LF' : null;
  return { lines, form: { bom, finalNewline, lineEnds, lineNotUtf8: lineNotUtf8(bytes) } };
}

export async function diffLines(ctx: Context, before: string[], after: string[]): Promise<Block[]> {
  if (before.length === 0 || after.length === 0) {
    return before.length + after.length === 0
      ? []
      : [{ before: 0, removed: before.length, after: 0, added: after.length }];
  }
  return (
    diffInProcess(before, after) ?? blocksIn(await diffTexts(ctx, `${before.join('\n')}\n`, `${after.join('\n')}\n`, 0))
  );
}

function diffInProcess(before: string[], after: string[]): Block[] | undefined {
  if (before.length + after.length > MOST_LINES_IN_PROCESS) return undefined;
  const parts = diffArrays(before, after, { maxEditLength: LONGEST_EDIT_IN_PROCESS });
  if (!parts) return undefined;
  const blocks: Block[] = [];
  const at = { before: 0, after: 0 };
  let open: Block | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) blocks.push({ ...at, removed: 0, added: 0 });
      open = blocks.at(-1) as Block;
      open[added ? 'added' : 'removed'] += count;
    }
    if (!added) at.before += count;
    if (!removed) at.after += count;
  }
  return blocks;
}

/** A hunk header counts from 1, and names the line before where its side is empty. */
function blocksIn(hunks: string): Block[] {
  return [...`\n${hunks}`.matchAll(/\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g)].map(
    ([, before, removed = 1, after, added = 1]) => ({
      before: Number(before) - Math.min(Number(removed), 1),
      removed: Number(removed),
      after: Number(after) - Math.min(Number(added), 1),
      added: Number(added),
    }),
  );
}
