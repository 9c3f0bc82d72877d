import { unique } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { isSafePath } from '../files/paths';
import { PLAIN_MODE } from '../files/state';
import { objectSizes } from '../git/checkout';
import { DELETED, type GitFile, LINK, SUBMODULE } from '../git/log';
import type { GitTarget } from '../git/run';
import { type CountedChange, countedChanges, readBlobs } from '../git/trees';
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

/** What one response carries. Further files are listed with their counts, and read when the user opens them. */
const INLINE = { files: 30, bytes: MB };

/** Blobs are shown as git stores them, so the lines agree with git's own counts. */
export async function diffTrees(ctx: Context, trees: TreePair): Promise<FileDiff[]> {
  const files = await listChanges(ctx, trees);
  let bytes = 0;
  const inline = files.slice(0, INLINE.files).filter((file) => {
    if (!isReadable(file) || bytes + sizeOf(file) > INLINE.bytes) return false;
    bytes += sizeOf(file);
    return true;
  });
  const read = await sidesOf(ctx, trees.git, inline);
  return Promise.all(files.map((file) => toDiff(ctx, file, read.get(file))));
}

export async function diffInTrees(ctx: Context, trees: TreePair, name: string): Promise<FileDiff> {
  const file = await findChange(ctx, trees, name);
  return toDiff(ctx, file, (await sidesOf(ctx, trees.git, [file].filter(isReadable))).get(file));
}

export async function patchInTrees(ctx: Context, trees: TreePair, name: string): Promise<string> {
  const file = await findChange(ctx, trees, name);
  return patchOf(ctx, file.change, (await sidesOf(ctx, trees.git, [file])).get(file));
}

async function findChange(ctx: Context, trees: TreePair, name: string): Promise<Sized> {
  const file = isSafePath(name) && (await listChanges(ctx, trees, name)).find((each) => each.path === name);
  if (!file) throw new BackstepError('file-not-in-plan', { name });
  return file;
}

async function listChanges(ctx: Context, { git, before, after }: TreePair, name?: string): Promise<Sized[]> {
  const changes = await countedChanges(ctx, git, before, after, name);
  const sizes = await objectSizes(ctx, git, blobsOf(changes));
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

async function sidesOf(ctx: Context, git: GitTarget, files: Sized[]): Promise<Map<Sized, [Buffer, Buffer]>> {
  const blobs = await readBlobs(ctx, git, blobsOf(files));
  const bytesOf = ({ mode, oid }: GitFile): Buffer =>
    mode === SUBMODULE ? Buffer.from(`Subproject commit ${oid}\n`) : (blobs.get(oid) ?? Buffer.alloc(0));
  return new Map(files.map((file) => [file, [bytesOf(file.before), bytesOf(file.after)]]));
}

function toDiff(ctx: Context, file: Sized, sides: [Buffer, Buffer] | undefined): Promise<FileDiff> | FileDiff {
  if (sides) return diffBytes(ctx, file.change, sides);
  return { ...outline(file.change, withoutLines(file) ?? 'deferred'), added: file.added, removed: file.removed };
}
