import type { Context } from '../context';
import { type FileState, isExecutable } from '../files/state';
import { diffTexts } from '../git/diff';
import { loadBytes } from '../history/contents';
import type { TreeChange } from '../history/tree';
import { LIMITS, MB } from '../limits';
import { diffLines, splitLines } from './lines';
import type { DiffSide, FileDiff } from './types';

/** What one response carries. Further files are listed, and read when the user opens them. */
const INLINE = { files: 200, bytes: 4 * MB };

function sideOf(state: FileState | null): DiffSide | null {
  return (
    state && { size: state.size, kind: state.link ? 'link' : isExecutable(state) ? 'executable' : 'file', form: null }
  );
}

export function outline({ name, before, after }: TreeChange, content: FileDiff['content']): FileDiff {
  return { name, before: sideOf(before), after: sideOf(after), content, added: 0, removed: 0, lines: null };
}

function bytesOf(ctx: Context, { before, after }: TreeChange): [Buffer, Buffer] {
  const load = (state: FileState | null): Buffer => (state ? loadBytes(ctx, state.hash) : Buffer.alloc(0));
  return [load(before), load(after)];
}

/** Both sides' bytes must be in Backstep's store. */
export async function diffFile(ctx: Context, change: TreeChange): Promise<FileDiff> {
  if (change.before?.hash === change.after?.hash) return outline(change, 'same');
  return diffBytes(ctx, change, bytesOf(ctx, change));
}

export async function diffBytes(ctx: Context, change: TreeChange, sides: [Buffer, Buffer]): Promise<FileDiff> {
  if (sides.some((bytes) => bytes.includes(0))) return outline(change, 'binary');
  const [before, after] = [splitLines(sides[0]), splitLines(sides[1])];
  const blocks = await diffLines(ctx, before.lines, after.lines);
  const large = sides.some((bytes) => bytes.length > LIMITS.diffSideBytes);
  const diff = outline(change, large ? 'large' : 'text');
  return {
    ...diff,
    before: diff.before && { ...diff.before, form: before.form },
    after: diff.after && { ...diff.after, form: after.form },
    added: blocks.reduce((total, block) => total + block.added, 0),
    removed: blocks.reduce((total, block) => total + block.removed, 0),
    lines: large
      ? null
      : {
          before: before.lines,
          added: blocks.flatMap((block) => after.lines.slice(block.after, block.after + block.added)),
          blocks,
        },
  };
}

/** `first` leads, being what the reader came for. */
export async function diffFiles(ctx: Context, changes: TreeChange[], first = /^skill\.md$/i): Promise<FileDiff[]> {
  const ordered = changes.toSorted((a, b) => Number(first.test(b.name)) - Number(first.test(a.name)));
  const diffs: FileDiff[] = [];
  let bytes = 0;
  for (const change of ordered) {
    const fits = diffs.length < INLINE.files && bytes < INLINE.bytes;
    const diff = fits ? await diffFile(ctx, change) : outline(change, 'deferred');
    if (diff.lines) bytes += (change.before?.size ?? 0) + (change.after?.size ?? 0);
    diffs.push(diff);
  }
  return diffs;
}

/** A unified patch of one file's exact bytes, which `git apply` takes. */
export async function patchOf(ctx: Context, change: TreeChange, sides = bytesOf(ctx, change)): Promise<string> {
  const label = (side: string, state: FileState | null): string => {
    const name = `${side}/${change.name}`;
    return state ? (/["\\\n\t]/.test(name) ? JSON.stringify(name) : `${name}\t`) : '/dev/null';
  };
  return `--- ${label('a', change.before)}\n+++ ${label('b', change.after)}\n${await diffTexts(ctx, ...sides, 3)}`;
}
