import { lstatSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '../context';
import type { GitFile } from './log';
import { type GitTarget, joinNul, literal, readGit, splitNul } from './run';
import { absent, entryOf } from './trees';

/** A path that differs between HEAD, the index and the work tree. */
export interface Uncommitted {
  path: string;
  head: GitFile;
  index: GitFile;
  staged: boolean;
  /** The work tree differs from the index. An untracked file does. */
  unstaged: boolean;
  untracked: boolean;
  /** Added with `git add -N`. */
  intent: boolean;
  conflicted: boolean;
  /** A submodule, or an untracked folder with a repository of its own. */
  repository: boolean;
}

/** Windows allows a whole command line 32,767 characters. */
const LONGEST_ARGUMENTS = 24_000;

const STATUS = ['status', '--porcelain=v2', '-z', '--no-renames', '--ignore-submodules=dirty'];

/** No setting hides a change from this. */
export async function readStatus(
  ctx: Context,
  git: GitTarget,
  { untracked }: { untracked: boolean },
): Promise<Uncommitted[]> {
  const changes = new Map<string, Uncommitted>();
  for (const line of splitNul(await readGit(ctx, git, [...STATUS, `--untracked-files=${untracked ? 'all' : 'no'}`]))) {
    if (line.startsWith('#')) continue;
    const change = parseLine(line);
    // After `git rm --cached` a path is listed twice: as removed, and as untracked.
    const removed = changes.get(change.path);
    changes.set(change.path, removed?.staged ? { ...change, head: removed.head, staged: true } : change);
  }
  return withoutFilterNoise(ctx, git, [...changes.values()]);
}

function parseLine(line: string): Uncommitted {
  const fields = line.split(' ');
  const [kind, flags = '', submodule = '', headMode, indexMode, , headOid, indexOid] = fields;
  const name = fields.slice({ '?': 1, u: 10 }[kind ?? ''] ?? 8).join(' ');
  const file = name.replace(/\/$/, '');
  const ordinary = kind === '1';
  return {
    path: file,
    head: ordinary ? entryOf(file, headMode, headOid) : absent(file),
    index: ordinary ? entryOf(file, indexMode, indexOid) : absent(file),
    staged: ordinary && flags[0] !== '.',
    unstaged: !ordinary || flags[1] !== '.',
    untracked: kind === '?',
    intent: ordinary && flags[1] === 'A',
    conflicted: kind === 'u',
    repository: kind === '?' ? name !== file : submodule.startsWith('S'),
  };
}

export function untrackedAt(file: string): Uncommitted {
  return parseLine(`? ${file}`);
}

/** The paths among these that are stored through one of the repository's filters. */
export async function filteredAmong(ctx: Context, git: GitTarget, paths: string[]): Promise<Set<string>> {
  if (!git.filters?.length || paths.length === 0) return new Set();
  const fields = splitNul(
    await readGit(ctx, git, ['check-attr', '-z', '--stdin', 'filter'], { input: joinNul(paths) }),
  );
  return new Set(paths.filter((_, at) => git.filters?.includes(fields[at * 3 + 2] ?? '')));
}

/**
 * Git rereads a file that is as new as the index, and with its filter switched off finds it changed.
 * Such a file is unchanged if it has the very size and time that the index recorded.
 */
async function withoutFilterNoise(ctx: Context, git: GitTarget, changes: Uncommitted[]): Promise<Uncommitted[]> {
  const suspects = changes.filter((change) => change.unstaged && change.index.oid).map((change) => change.path);
  const filtered = await filteredAmong(ctx, git, suspects);
  if (filtered.size === 0) return changes;
  const named = [...filtered].map(literal);
  const only = named.join(' ').length < LONGEST_ARGUMENTS ? named : [];
  const listing = await readGit(ctx, git, ['ls-files', '-z', '--debug', '--', ...only]);
  const clean = new Set<string>();
  for (const [, file = '', seconds = '', nanos = '', size] of listing.matchAll(
    /([^\0]+)\0.*\n\s*mtime: (\d+):(\d+)\n.*\n.*\n\s*size: (\d+).*\n/g,
  )) {
    const stat = filtered.has(file) && lstatSync(path.join(git.root, file), { bigint: true, throwIfNoEntry: false });
    if (
      stat &&
      `${stat.size}` === size &&
      stat.ctimeNs === stat.mtimeNs &&
      `${stat.mtimeNs}` === seconds + nanos.padStart(9, '0')
    )
      clean.add(file);
  }
  return changes
    .map((change) => (clean.has(change.path) ? { ...change, unstaged: false } : change))
    .filter((change) => change.staged || change.unstaged);
}

/** What the ignore rules match. A whole folder ends in a slash. */
export async function ignoredFiles(ctx: Context, git: GitTarget): Promise<string[]> {
  const lines = splitNul(await readGit(ctx, git, [...STATUS, '--untracked-files=normal', '--ignored=matching']));
  return lines.filter((line) => line.startsWith('!')).map((line) => line.slice(2));
}

/** The paths among these that the ignore rules cover. */
export async function ignoredAmong(ctx: Context, git: GitTarget, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = joinNul(paths.map((file) => `./${file}`));
  const output = await readGit(ctx, git, ['check-ignore', '--no-index', '-z', '--stdin'], { input, allow: [1] });
  return new Set(splitNul(output).map((file) => file.slice(2)));
}
