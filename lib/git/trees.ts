import { join } from 'node:path';
import type { Context } from '../context';
import { hasRealParents, statOf } from '../files/read';
import { type FileState, isExecutable } from '../files/state';
import { DELETED, filesAt, type GitFile, LINK } from './log';
import { askGit, type GitTarget, joinNul, literal, readGit, splitNul } from './run';
import { withTemporaryIndex } from './scratch';

/** A side that lacks the file has the mode `DELETED`. */
export interface GitChange {
  path: string;
  before: GitFile;
  after: GitFile;
}

export interface CountedChange extends GitChange {
  added: number;
  removed: number;
  binary: boolean;
}

export function absent(path: string): GitFile {
  return { path, mode: DELETED, oid: '' };
}

export function isPresent(file: GitFile): boolean {
  return file.mode !== DELETED;
}

export function entryOf(path: string, mode = DELETED, oid = ''): GitFile {
  return mode === DELETED ? absent(path) : { path, mode, oid };
}

export function sameEntry(a: GitFile | undefined, b: GitFile | undefined): boolean {
  return (a?.mode ?? DELETED) === (b?.mode ?? DELETED) && (a?.oid ?? '') === (b?.oid ?? '');
}

export function modeOf(state: FileState): string {
  if (state.link) return LINK;
  return isExecutable(state) ? '100755' : '100644';
}

export function emptyTree(ctx: Context, git: GitTarget): Promise<string> {
  return askGit(ctx, git, ['hash-object', '-t', 'tree', '--stdin']);
}

export function treeOf(ctx: Context, git: GitTarget, commit: string | null): Promise<string> {
  return commit ? askGit(ctx, git, ['rev-parse', `${commit}^{tree}`]) : emptyTree(ctx, git);
}

/** Every file of a tree, by path. */
export async function entriesOf(ctx: Context, git: GitTarget, tree: string): Promise<Map<string, GitFile>> {
  return new Map((await filesAt(ctx, git, tree, [])).map((file) => [file.path, file]));
}

/** The index's entries by path, each with the letter by which `ls-files -v` marks hidden ones. */
export async function indexEntries(ctx: Context, git: GitTarget): Promise<Map<string, GitFile & { tag: string }>> {
  const lines = splitNul(await readGit(ctx, git, ['ls-files', '-z', '-v', '--stage']));
  return new Map(
    lines.map((line) => {
      const path = line.slice(line.indexOf('\t') + 1);
      const [tag = '', mode = DELETED, oid = ''] = line.split(' ', 3);
      return [path, { path, mode, oid, tag }];
    }),
  );
}

const DIFF = ['diff-tree', '-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];

function parseRaw(fields: string[]): GitChange[] {
  const changes: GitChange[] = [];
  for (let at = 0; fields[at]?.startsWith(':'); at += 2) {
    const [oldMode, newMode, oldOid, newOid] = fields[at]?.slice(1).split(' ') ?? [];
    const path = fields[at + 1] ?? '';
    changes.push({ path, before: entryOf(path, oldMode, oldOid), after: entryOf(path, newMode, newOid) });
  }
  return changes;
}

export async function changesOf(ctx: Context, git: GitTarget, before: string, after: string): Promise<GitChange[]> {
  return parseRaw(splitNul(await readGit(ctx, git, [...DIFF, before, after, '--'])));
}

export async function countedChanges(
  ctx: Context,
  git: GitTarget,
  before: string,
  after: string,
  only?: string,
): Promise<CountedChange[]> {
  const args = [
    ...DIFF,
    '--numstat',
    '--no-textconv',
    '--no-ext-diff',
    before,
    after,
    '--',
    ...(only ? [literal(only)] : []),
  ];
  const fields = splitNul(await readGit(ctx, git, args));
  const changes = parseRaw(fields);
  return changes.map((change, at) => {
    const [added, removed] = fields[changes.length * 2 + at]?.split('\t') ?? [];
    return { ...change, added: Number(added) || 0, removed: Number(removed) || 0, binary: added === '-' };
  });
}

/** Sets index entries without looking at the work tree. Removals go first, so a file can take a folder's place. */
export async function setEntries(ctx: Context, git: GitTarget, entries: GitFile[], anyOid: string): Promise<void> {
  if (entries.length === 0) return;
  const lines = entries
    .toSorted((a, b) => Number(isPresent(a)) - Number(isPresent(b)))
    .map(({ path, mode, oid }) => `${mode} ${oid || anyOid}\t${path}`);
  await readGit(ctx, git, ['update-index', '-z', '--index-info'], { input: joinNul(lines) });
}

/** Whether git can store what is at this path: a file, a link or another repository. */
function isOnDisk({ root }: GitTarget, name: string): boolean {
  const file = join(root, name);
  const stat = hasRealParents(file) ? statOf(file) : undefined;
  return stat !== undefined && (!stat.isDirectory() || statOf(join(file, '.git')) !== undefined);
}

async function stageFromDisk(ctx: Context, git: GitTarget, paths: string[], options: string[] = []): Promise<void> {
  const args = ['update-index', '--add', '--replace', ...options, '-z', '--stdin'];

  if (paths.length > 0) await readGit(ctx, git, args, { input: joinNul(paths) });
}

/** What git would store for these files, without storing it. */
export function entriesOnDisk(ctx: Context, git: GitTarget, files: string[]): Promise<Map<string, GitFile>> {
  return withTemporaryIndex(ctx, git, async (temporary) => {
    await stageFromDisk(ctx, temporary, files, ['--info-only']);
    return indexEntries(ctx, temporary);
  });
}

/** The tree that is `base` with these entries, and then with these paths as they are on disk. */
export async function editTree(
  ctx: Context,
  git: GitTarget,
  base: string,
  entries: GitFile[],
  fromDisk: string[] = [],
): Promise<string> {
  if (entries.length + fromDisk.length === 0) return base;
  return withTemporaryIndex(ctx, git, async (temporary) => {
    await readGit(ctx, temporary, ['read-tree', base]);
    const found = Map.groupBy(fromDisk, (file) => isOnDisk(git, file));
    const gone = new Set(found.get(false));
    await setEntries(
      ctx,
      temporary,
      [...entries.filter((entry) => !gone.has(entry.path)), ...[...gone].map(absent)],
      base,
    );
    await stageFromDisk(ctx, temporary, found.get(true) ?? []);
    return askGit(ctx, temporary, ['write-tree', '--missing-ok']);
  });
}

/** Stores bytes as git would store a file of that path and mode, line ends converted. */
export async function writeBlob(
  ctx: Context,
  git: GitTarget,
  path: string,
  mode: string,
  bytes: Buffer,
): Promise<GitFile> {
  const conversion = mode === LINK ? '--no-filters' : `--path=${path}`;
  return { path, mode, oid: await askGit(ctx, git, ['hash-object', '-w', '--stdin', conversion], { input: bytes }) };
}
