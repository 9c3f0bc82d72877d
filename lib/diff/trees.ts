import { unique } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { isSafePath } from '../files/paths';
import { PLAIN_MODE } from '../files/state';
import { type BlobReader, withBlobs } from '../git/blobs';
import { DELETED, type GitFile, LINK, SUBMODULE } from '../git/log';
import type { GitTarget } from '../git/run';
import { type CountedChange, countedChanges } from '../git/trees';
import type { TreeChange, TreeFile } from '../history/tree';
import { LIMITS, MB } from '../limits';
import { diffBytes, outline, patchOf } from './files';
import type { FileDiff } from './types';

export interface TreePair {
  git: GitTarget;
  before: string;
  after: string;
}

type Sized = CountedChange & { change: TreeChange };
type Sides = [Buffer, Buffer];

/** What one response carries. Further files are listed with their counts, and read when the user opens them. */
const INLINE = { files: 30, bytes: MB };

/** Blobs are shown as git stores them, so the lines agree with git's own counts. */
export async function diffTrees(ctx: Context, trees: TreePair): Promise<FileDiff[]> {
  const { files, sides } = await readChanges(ctx, trees, (all) => {
    let bytes = 0;
    return all.slice(0, INLINE.files).filter((file) => {
      if (!isReadable(file) || bytes + sizeOf(file) > INLINE.bytes) return false;
      bytes += sizeOf(file);
      return true;
    });
  });
  return Promise.all(files.map((file) => toDiff(ctx, file, sides.get(file))));
}

export async function diffInTrees(ctx: Context, trees: TreePair, name: string): Promise<FileDiff> {
  return toDiff(ctx, ...(await readChange(ctx, trees, name, isReadable)));
}

export async function patchInTrees(ctx: Context, trees: TreePair, name: string): Promise<string> {
  const [file, sides] = await readChange(ctx, trees, name, () => true);
  return patchOf(ctx, file.change, sides);
}

async function readChange(
  ctx: Context,
  trees: TreePair,
  name: string,
  wanted: (file: Sized) => boolean,
): Promise<[Sized, Sides | undefined]> {
  const choose = (all: Sized[]): Sized[] => all.filter((each) => each.path === name && wanted(each));
  const found = isSafePath(name) ? await readChanges(ctx, trees, choose, name) : undefined;
  const file = found?.files.find((each) => each.path === name);
  if (!file) throw new BackstepError('file-not-in-plan', { name });
  return [file, found?.sides.get(file)];
}

/** Every changed file, and the bytes of those that `choose` picks by their sizes. */
function readChanges(
  ctx: Context,
  { git, before, after }: TreePair,
  choose: (files: Sized[]) => Sized[],
  name?: string,
): Promise<{ files: Sized[]; sides: Map<Sized, Sides> }> {
  return withBlobs(ctx, git, async (blobs) => {
    const files = await withSizes(blobs, await countedChanges(ctx, git, before, after, name));
    return { files, sides: await sidesOf(blobs, choose(files)) };
  });
}

async function withSizes(blobs: BlobReader, changes: CountedChange[]): Promise<Sized[]> {
  const sizes = await blobs.sizes(blobsOf(changes));
  const toFile = ({ path, mode, oid }: GitFile): TreeFile | null =>
    mode === DELETED
      ? null
      : {
          name: path,
          hash: oid,
          size: sizes.get(oid) ?? 0,
          mode: mode === '100755' ? 0o755 : PLAIN_MODE,
          link: mode === LINK,
        };
  return changes.map((each) => ({
    ...each,
    change: { name: each.path, before: toFile(each.before), after: toFile(each.after) },
  }));
}

function blobsOf(changes: CountedChange[]): string[] {
  const files = changes.flatMap(({ before, after }) => [before, after]);
  return unique(files.filter(({ mode }) => mode !== DELETED && mode !== SUBMODULE).map((file) => file.oid));
}

function sizeOf({ change }: Sized): number {
  return Math.max(change.before?.size ?? 0, change.after?.size ?? 0);
}

/** Why a file has no lines to show. */
function withoutLines(file: Sized): FileDiff['content'] | null {
  if (file.before.oid === file.after.oid) return 'same';
  if (file.binary) return 'binary';
  return sizeOf(file) > LIMITS.diffSideBytes ? 'large' : null;
}

function isReadable(file: Sized): boolean {
  return withoutLines(file) === null;
}

async function sidesOf(blobs: BlobReader, files: Sized[]): Promise<Map<Sized, Sides>> {
  const contents = await blobs.contents(blobsOf(files));
  const bytesOf = ({ mode, oid }: GitFile): Buffer =>
    mode === SUBMODULE ? Buffer.from(`Subproject commit ${oid}\n`) : (contents.get(oid) ?? Buffer.alloc(0));
  return new Map(files.map((file) => [file, [bytesOf(file.before), bytesOf(file.after)]]));
}

function toDiff(ctx: Context, file: Sized, sides: Sides | undefined): Promise<FileDiff> | FileDiff {
  if (sides) return diffBytes(ctx, file.change, sides);
  return { ...outline(file.change, withoutLines(file) ?? 'deferred'), added: file.added, removed: file.removed };
}
