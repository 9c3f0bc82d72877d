import path from 'node:path';
import type { Context } from '../context';
import { readRegularFile, statOf } from '../files/read';
import { askGitNow, type GitTarget, startGit } from './run';

// The engine asks where a ref stands several times a step. Reading git's files answers without a process.

export interface GitDirs {
  /** This work tree's own: HEAD and the index. */
  own: string;
  /** What linked work trees share: refs and objects. */
  common: string;
}

/** Not trimmed: a branch's or a folder's name can end in a wide space. */
function lineIn(folder: string, name: string): string | undefined {
  return readRegularFile(path.join(folder, name))
    ?.toString()
    .replace(/\r?\n$/, '');
}

export function gitDirsOf(root: string): GitDirs {
  const own = path.resolve(root, lineIn(root, '.git')?.replace(/^gitdir: /, '') ?? '.git');
  return { own, common: path.resolve(own, lineIn(own, 'commondir') ?? '.') };
}

export function usesReftable({ common }: GitDirs): boolean {
  return statOf(path.join(common, 'reftable')) !== undefined;
}

/** What `HEAD` holds: a branch's full name, or a commit's id when it is detached. */
export function readHead(ctx: Context, root: string): string {
  const dirs = gitDirsOf(root);
  if (!usesReftable(dirs)) return lineIn(dirs.own, 'HEAD')?.replace(/^ref: /, '') ?? '';
  return (
    askGitNow(ctx, { root }, ['symbolic-ref', '-q', 'HEAD']) ?? askGitNow(ctx, { root }, ['rev-parse', 'HEAD']) ?? ''
  );
}

/** The object that a full ref name stands for, unpeeled. */
export function readRef(ctx: Context, root: string, ref: string): string | null {
  const dirs = gitDirsOf(root);
  const loose = lineIn(dirs.common, ref);
  if (usesReftable(dirs) || loose?.startsWith('ref:'))
    return askGitNow(ctx, { root }, ['rev-parse', '-q', '--verify', ref]);
  if (loose) return loose;
  const packed = readRegularFile(path.join(dirs.common, 'packed-refs'));
  const end = packed?.indexOf(` ${ref}\n`) ?? -1;
  return packed && end >= 0 ? packed.toString('latin1', packed.lastIndexOf('\n', end) + 1, end) : null;
}

export function branchName(ref: string): string {
  return ref.replace(/^refs\/heads\//, '');
}

export interface RefUpdate {
  ref: string;
  /** Null for a ref that does not exist. */
  before: string | null;
  after: string | null;
}

function commandFor({ ref, before, after }: RefUpdate): string {
  if (before === after) return `verify ${ref}\0${before ?? ''}\0`;
  if (!after) return `delete ${ref}\0${before}\0`;
  return before ? `update ${ref}\0${after}\0${before}\0` : `create ${ref}\0${after}\0`;
}

/**
 * Locks the refs, runs `work`, and then moves them together. If they cannot be locked, or are not at `before`, `work`
 * never runs. If it fails, or this process dies, git lets go of them unmoved.
 */
export async function updateRefs(
  ctx: Context,
  git: GitTarget,
  why: string,
  updates: RefUpdate[],
  work?: () => Promise<void>,
): Promise<void> {
  const { child, ended } = startGit(ctx, git, ['update-ref', '-m', why, '-z', '--stdin'], { shielded: true });
  let answers = '';
  const prepared = new Promise<void>((resolve) => {
    child.stdout.on('data', (chunk: Buffer) => {
      answers += chunk;
      if (answers.includes('prepare: ok')) resolve();
    });
  });
  child.stdin.write(`start\0${updates.map(commandFor).join('')}prepare\0`);
  await Promise.race([prepared, ended()]);
  try {
    await work?.();
    child.stdin.write('commit\0');
  } finally {
    child.stdin.end();
    await ended();
  }
}
