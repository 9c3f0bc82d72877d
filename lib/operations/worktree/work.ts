import path from 'node:path';
import { ancestorsOf, joinPath } from '../../files/paths';
import { hashOfFile, hasRealParents, listFolder, statOf } from '../../files/read';
import type { FileState } from '../../files/state';
import type { GitFile } from '../../git/log';
import type { Uncommitted } from '../../git/status';
import { LIMITS } from '../../limits';

/**
 * Uncommitted work, as it lies on top of a commit. The files' exact bytes are in Backstep's store: git would convert
 * their line ends, and a ref would carry an ignored secret to any mirror.
 */
export interface Work {
  files: WorkFile[];
  /** Index entries that differ from the commit's. */
  staged: GitFile[];
  /** Added with `git add -N`. */
  intents: string[];
}

export interface WorkFile {
  path: string;
  /** Null for a file that the commit has and the work tree lacks. */
  state: FileState | null;
  /** In work that is to be placed: no tracked file is at this path beforehand. */
  isNew?: boolean;
}

export const NO_WORK: Work = { files: [], staged: [], intents: [] };

/** What a checkout does to the work tree, by path. */
export interface Footprint {
  added: string[];
  removed: string[];
  changed: string[];
  submodules: string[];
}

export const NO_FOOTPRINT: Footprint = { added: [], removed: [], changed: [], submodules: [] };

export function pathsOf({ added, removed, changed }: Footprint): string[] {
  return [...added, ...removed, ...changed];
}

/** The files that come and go when a checkout is followed by placing work. */
export function turnoverOf(footprint: Footprint, { files }: Work): Pick<Footprint, 'added' | 'removed'> {
  return {
    added: [...footprint.added, ...files.filter((file) => file.isNew).map((file) => file.path)],
    removed: [
      ...footprint.removed,
      ...files.filter((file) => !file.state && !footprint.added.includes(file.path)).map((file) => file.path),
    ],
  };
}

/**
 * What lies where the checkout will create files, and is not one of the files that it removes. Git itself overwrites
 * these without a word if they are ignored. A repository inside the way is named by its `.git`.
 */
export function obstaclesTo(
  root: string,
  { added, removed }: Pick<Footprint, 'added' | 'removed'>,
  foldCase: boolean,
): string[] {
  const fold = (file: string): string => (foldCase ? file.toLowerCase() : file);
  const going = new Set(removed.map(fold));
  const obstacles = new Set<string>();
  const folders = new Map<string, boolean>();
  const isFolder = (name: string): boolean => {
    const known = folders.get(name);
    if (known !== undefined) return known;
    const stat = statOf(path.join(root, name));
    if (stat && !stat.isDirectory() && !going.has(fold(name))) obstacles.add(name);
    folders.set(name, stat?.isDirectory() ?? false);
    return stat?.isDirectory() ?? false;
  };
  const visit = (name: string): void => {
    if (!isFolder(name)) return;
    const inside = listFolder(path.join(root, name)).map((entry) => entry.name);
    if (inside.includes('.git')) obstacles.add(joinPath(name, '.git'));
    else for (const inner of inside) visit(joinPath(name, inner));
  };
  for (const file of added) if (ancestorsOf(file).reverse().slice(1).every(isFolder)) visit(file);
  return [...obstacles];
}

/** Changes when the file's content or execute bit does. */
export function stampAt(root: string, name: string): string {
  const file = path.join(root, name);
  const stat = hasRealParents(file) ? statOf(file) : undefined;
  if (!stat || !(stat.isFile() || stat.isSymbolicLink())) return 'none';
  const content = stat.size > LIMITS.diffSideBytes ? `${stat.size}:${stat.mtimeMs}` : hashOfFile(file, stat);
  return `${stat.mode & 0o170100} ${content}`;
}

/** What a preview saw of the tracked changes, by path, leaving out those inside folders with these names. */
export function sightOf(root: string, changes: Uncommitted[], unwatched: string[]): Record<string, string> {
  const watched = changes.filter(
    (change) =>
      (change.staged || !change.untracked) && !change.path.split('/').some((part) => unwatched.includes(part)),
  );
  return Object.fromEntries(
    watched.map(({ path: name, index }) => [name, `${index.mode} ${index.oid} ${stampAt(root, name)}`]),
  );
}
