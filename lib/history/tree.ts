import { compareText } from '../collections';
import { sha256 } from '../files/hash';
import { type FileState, isExecutable, sameState } from '../files/state';

export interface TreeFile extends FileState {
  /** The path inside the folder. */
  name: string;
  /** Set where the bytes are to be had from git. */
  oid?: string;
}

/** The files of a folder at one moment, sorted by name. */
export type Tree = TreeFile[];

export interface TreeChange {
  name: string;
  before: TreeFile | null;
  after: TreeFile | null;
}

export function toTree(files: Iterable<TreeFile>): Tree {
  return [...files].sort((a, b) => compareText(a.name, b.name));
}

export function byName(tree: Tree): Map<string, TreeFile> {
  return new Map(tree.map((file) => [file.name, file]));
}

export function fileIn(tree: Tree, name: string): TreeFile | undefined {
  return tree.find((file) => file.name === name);
}

/** Equal for two trees exactly when their whole content is. */
export function digestOf(tree: Tree): string {
  return sha256(
    tree.map((file) => `${file.hash}${file.link ? 'l' : Number(isExecutable(file))}${file.name}\0`).join(''),
  );
}

export function changesBetween(before: Tree, after: Tree): TreeChange[] {
  const [old, next] = [byName(before), byName(after)];
  return [...new Set([...old.keys(), ...next.keys()])]
    .sort(compareText)
    .map((name) => ({ name, before: old.get(name) ?? null, after: next.get(name) ?? null }))
    .filter((change) => !sameState(change.before, change.after));
}

/** `tree` with each changed file as one side has it. */
export function withSide(tree: Tree, changes: TreeChange[], side: 'before' | 'after'): Tree {
  const files = byName(tree);
  for (const change of changes) {
    const file = change[side];
    if (file) files.set(change.name, file);
    else files.delete(change.name);
  }
  return toTree(files.values());
}

/** The digest of what a skill or file holds. A file that stands alone is the same under another name. */
export function contentDigest({ alone }: { alone?: true | undefined }, tree: Tree): string {
  return digestOf(alone ? tree.map((file) => ({ ...file, name: '' })) : tree);
}
