import type { Stats } from 'node:fs';
import { sha256 } from './hash';
import { hasRealParents, readBytes, statOf } from './read';

/** A file or a symbolic link, exactly enough to put it back. */
export interface FileState {
  /** SHA-256 of the bytes, or of the link's target. */
  hash: string;
  size: number;
  /** Permission bits. */
  mode: number;
  link: boolean;
}

export const PLAIN_MODE = 0o644;

export function stateFrom(stat: Stats, hash: string): FileState {
  const link = stat.isSymbolicLink();
  return { hash, size: stat.size, mode: link ? PLAIN_MODE : stat.mode & 0o777, link };
}

/** What is at a path now. Null for nothing, for a folder, and for anything reached through a link. */
export function readFileState(file: string): { state: FileState; bytes: Buffer } | null {
  const stat = statOf(file);
  if (!stat || !(stat.isFile() || stat.isSymbolicLink()) || !hasRealParents(file)) return null;
  const bytes = readBytes(file, stat.isSymbolicLink());
  return { state: stateFrom(stat, sha256(bytes)), bytes };
}

export function isExecutable(state: FileState): boolean {
  return (state.mode & 0o100) !== 0;
}

/** Of the permissions only the execute bit counts, as in git. */
export function sameState(a: FileState | null | undefined, b: FileState | null | undefined): boolean {
  if (!a || !b) return !a && !b;
  return a.hash === b.hash && a.link === b.link && isExecutable(a) === isExecutable(b);
}

/** Sets or clears the execute bit for everyone who may read. */
export function withExecutable(mode: number, executable: boolean): number {
  return executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}
