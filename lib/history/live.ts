import { type Dirent, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '../context';
import { BackstepError, causeOf, errnoOf, type Notice, notice, noticeOf } from '../errors';
import { ancestorsOf, isSafeName, isUnder, joinPath, relativeTo, stripFolder } from '../files/paths';
import { hashOfFile, hasRealParents, listFolder, statOf } from '../files/read';
import { stateFrom } from '../files/state';
import { type Repo, trackedFiles } from '../git/repo';
import { literal } from '../git/run';
import { LIMITS, MB } from '../limits';
import { ignoreRules, type RulesRead } from './ignore-rules';
import { filesReached, mentionsOf } from './references';
import { type Tree, type TreeFile, toTree } from './tree';
import type { Versioned } from './version';

/** A versioned folder as it is on disk now. */
export interface Live {
  tree: Tree;
  /** What is there but does not belong, and so is never saved, changed or removed. A folder ends in a slash. */
  leftAlone: string[];
  /** The names in git's index. */
  tracked: Set<string>;
  /** The folders that were listed. */
  folders: string[];
  /** Why the folder could not be read whole. */
  problem?: Notice;
}

/** What Vim, Emacs, JetBrains' editors and agents keep beside a file while they write it. */
const EDITOR_SCRATCH = /(^|\/)(\.[^/]*\.sw[m-px]|\.#[^/]*|#[^/]*#|[^/]*(~|___jb_(tmp|old)___|\.tmp\.\d+\.\w+))$/;

/** Whether a path is one that never belongs, even if git tracks it. */
export function isBookkeeping(name: string): boolean {
  return name
    .split('/')
    .some((part) => part === '.skill-compass' || part === '.backstep-write.tmp' || !isSafeName(part));
}

/** Returns the test for whether a path belongs to the folder's history. A folder's path ends in a slash. */
export function membership(
  ctx: Context,
  subject: Versioned,
  repo: Repo | null,
  tracked: Set<string>,
  read?: RulesRead,
): (name: string) => boolean {
  const isIgnored = ignoreRules(ctx, subject, repo, { read });
  const trackedFolders = new Set([...tracked].flatMap(ancestorsOf));
  return (name) => {
    const bare = name.replace(/\/$/, '');
    if (isBookkeeping(bare) || subject.nested.some((folder) => isUnder(folder, bare))) return false;
    if (name === subject.entry || (name === bare ? tracked : trackedFolders).has(bare)) return true;
    return !/(^|\/)(node_modules(\/|$)|\.env)/.test(bare) && !EDITOR_SCRATCH.test(name) && !isIgnored(name);
  };
}

export async function readLive(ctx: Context, subject: Versioned, repo: Repo | null): Promise<Live> {
  const folder = repo ? relativeTo(repo.root, subject.folder) : '';
  return liveWith(ctx, subject, repo, repo && !subject.alone ? await trackedFiles(ctx, repo, [literal(folder)]) : []);
}

/** For a caller that has asked git about many folders at once. `inIndex` are the tracked paths under this one. */
export function liveWith(
  ctx: Context,
  subject: Versioned,
  repo: Repo | null,
  inIndex: string[],
  read?: RulesRead,
): Live {
  const folder = repo ? relativeTo(repo.root, subject.folder) : '';
  const tracked = new Set(inIndex.map((file) => stripFolder(folder, file)));
  const empty: Live = { tree: [], leftAlone: [], tracked, folders: [] };
  if (!hasRealParents(path.join(subject.folder, subject.entry))) return empty;
  try {
    if ((statOf(path.join(subject.folder, subject.entry))?.size ?? 0) > LIMITS.skillFileBytes) {
      throw new BackstepError('skill-file-too-large', { path: subject.entry, limit: LIMITS.skillFileBytes / MB });
    }
    const belongs = membership(ctx, subject, repo, tracked, read);
    const { names, ...rest } = subject.shared
      ? { ...empty, names: referredTo(subject, belongs) }
      : walk(subject.folder, belongs);
    return { ...empty, ...rest, tree: readTree(subject.folder, names) };
  } catch (error) {
    const problem = errnoOf(error)?.startsWith('E')
      ? notice('unreadable', { path: subject.folder, cause: causeOf(error) })
      : noticeOf(error);
    return { ...empty, problem };
  }
}

function referredTo({ folder, entry, alone }: Versioned, belongs: (name: string) => boolean): string[] {
  if (!statOf(path.join(folder, entry))?.isFile()) return [];
  if (alone) return [entry];
  const listings = new Map<string, Map<string, Dirent[]>>();
  const spellingsIn = (parent: string, [part = '', ...rest]: string[]): string[] => {
    const listing =
      listings.get(parent) ?? Map.groupBy(listFolder(path.join(folder, parent)), ({ name }) => name.toLowerCase());
    listings.set(parent, listing);
    return (listing.get(part) ?? []).flatMap((found) => {
      const name = joinPath(parent, found.name);
      if (rest.length > 0) return found.isDirectory() ? spellingsIn(name, rest) : [];
      return (found.isFile() || found.isSymbolicLink()) && belongs(name) ? [name] : [];
    });
  };
  const mentionsIn = (name: string): string[] => {
    const file = path.join(folder, name);
    const stat = statOf(file);
    return stat?.isFile() && stat.size <= LIMITS.skillFileBytes ? mentionsOf(name, readFileSync(file)) : [];
  };
  const names = filesReached(entry, mentionsIn, (name) => spellingsIn('', name.toLowerCase().split('/')));
  if (names.length > LIMITS.folderFiles)
    throw new BackstepError('folder-too-many-files', { limit: LIMITS.folderFiles });
  return names;
}

/** Whether a file or a link is there, reached through real folders. */
export function isFileAt(folder: string, name: string): boolean {
  const file = path.join(folder, name);
  const stat = statOf(file);
  return stat !== undefined && (stat.isFile() || stat.isSymbolicLink()) && hasRealParents(file);
}

function walk(
  root: string,
  belongs: (name: string) => boolean,
): { names: string[]; leftAlone: string[]; folders: string[] } {
  const found = { names: [] as string[], leftAlone: [] as string[], folders: [''] };
  for (const folder of found.folders) {
    for (const entry of listFolder(path.join(root, folder))) {
      const name = joinPath(folder, entry.name);
      const shown = entry.isDirectory() ? `${name}/` : name;
      if (!belongs(shown) || !(entry.isDirectory() || entry.isFile() || entry.isSymbolicLink()))
        found.leftAlone.push(shown);
      else (entry.isDirectory() ? found.folders : found.names).push(name);
    }
    if (found.names.length > LIMITS.folderFiles)
      throw new BackstepError('folder-too-many-files', { limit: LIMITS.folderFiles });
  }
  return found;
}

/** Sizes are added up first, so that an oversized folder is refused before any of it is read. */
export function readTree(folder: string, names: string[]): Tree {
  const files = names.flatMap((name) => {
    const stat = statOf(path.join(folder, name));
    return stat ? [{ name, stat }] : [];
  });
  if (files.reduce((total, { stat }) => total + stat.size, 0) > LIMITS.folderBytes) {
    throw new BackstepError('folder-too-large', { limit: LIMITS.folderBytes / MB });
  }
  return toTree(
    files.map(({ name, stat }): TreeFile => ({ name, ...stateFrom(stat, hashOfFile(path.join(folder, name), stat)) })),
  );
}
