import type { Context } from '../context';
import { findRenames } from './partial';
import type { Repo } from './repo';
import { type GitTarget, literal, readGit, splitNul } from './run';

export interface Commit {
  id: string;
  /** The committer's date, in milliseconds. */
  time: number;
  author: string;
  subject: string;
}

export interface GitFile {
  path: string;
  /** `100644`, `100755`, `120000` (a link), `160000` (a submodule) or `000000` (deleted). */
  mode: string;
  oid: string;
}

export interface FileChange extends GitFile {
  renamedFrom?: string;
}

export interface LoggedCommit extends Commit {
  changes: FileChange[];
}

export const DELETED = '000000';
export const SUBMODULE = '160000';
export const LINK = '120000';

const LOG = ['log', '-z', '--format=%H%x00%ct%x00%an%x00%s', '--encoding=UTF-8', '--no-color', '--no-notes'];
const RAW = [
  '--raw',
  '--root',
  '--no-abbrev',
  '--no-relative',
  '--no-ext-diff',
  '--no-textconv',
  '--diff-merges=first-parent',
];

/** The first-parent commits that changed matching files, oldest first: all, or those `after` one of them. */
export async function logChanges(
  ctx: Context,
  repo: Repo,
  pathspecs: string[],
  { renames, after }: { renames: boolean; after?: string | undefined },
): Promise<LoggedCommit[]> {
  if (!repo.head) return [];
  const args = [
    ...LOG,
    ...RAW,
    '--first-parent',
    '--no-follow',
    ...(renames ? [findRenames(repo), '-l0'] : ['--no-renames']),
    after ? `${after}..${repo.head}` : repo.head,
    '--',
    ...pathspecs,
  ];
  return parseLog(await readGit(ctx, repo, args)).reverse();
}

/** Whether first parents lead from HEAD to a commit, which may no longer exist. */
export async function isOnMainLine(ctx: Context, repo: Repo, commit: string): Promise<boolean> {
  if (commit === repo.head) return true;
  const args = ['rev-list', '--first-parent', '--parents', `${commit}..${repo.head}`, '--'];
  const oldest = (await readGit(ctx, repo, args, { allow: [128] })).trimEnd().split('\n').at(-1);
  return oldest?.split(' ')[1] === commit;
}

/** Reads fields by position, so no file name or subject can pass for a header. */
function parseLog(output: string): LoggedCommit[] {
  const fields = splitNul(output);
  const commits: LoggedCommit[] = [];
  let at = 0;
  const next = (): string => fields[at++] ?? '';
  while (at < fields.length) {
    const field = next().trimStart();
    if (!field.startsWith(':')) {
      commits.push({ id: field, time: Number(next()) * 1000, author: next(), subject: next(), changes: [] });
      continue;
    }
    const [, mode = DELETED, , oid = '', status = ''] = field.split(' ');
    const change = status.startsWith('R')
      ? { renamedFrom: next(), path: next(), mode, oid }
      : { path: next(), mode, oid };
    commits.at(-1)?.changes.push(change);
  }
  return commits;
}

/** The commit that a revision names, or null. The revision is never read as an option. */
export async function findCommit(ctx: Context, repo: Repo, revision: string): Promise<Commit | null> {
  if (revision.includes('\0')) return null;
  const verify = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const id = (await readGit(ctx, repo, verify, { allow: [1, 128] })).trim();
  if (!/^[0-9a-f]+$/.test(id)) return null;
  return parseLog(await readGit(ctx, repo, [...LOG, '-1', id, '--']))[0] ?? null;
}

export async function filesAt(ctx: Context, repo: GitTarget, commit: string, folders: string[]): Promise<GitFile[]> {
  const lines = splitNul(await readGit(ctx, repo, ['ls-tree', '-r', '-z', commit, '--', ...folders.map(literal)]));
  return lines.map((line) => {
    const tab = line.indexOf('\t');
    const [mode = DELETED, , oid = ''] = line.slice(0, tab).split(' ');
    return { path: line.slice(tab + 1), mode, oid };
  });
}
