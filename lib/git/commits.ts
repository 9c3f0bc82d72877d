import type { Context } from '../context';
import type { Commit } from './log';
import { askGit, type GitTarget, readGit, splitNul } from './run';

export interface ListedCommit extends Commit {
  parents: string[];
}

const LOG = ['log', '-z', '--format=%H%x00%P%x00%ct%x00%an%x00%s', '--encoding=UTF-8', '--no-color', '--no-notes'];

/** `selection` is options and commit ids, never a name that a user gave. */
export async function listCommits(ctx: Context, git: GitTarget, selection: string[]): Promise<ListedCommit[]> {
  const fields = splitNul(await readGit(ctx, git, [...LOG, '--basic-regexp', ...selection, '--']));
  return Array.from({ length: fields.length / 5 }, (_, at) => {
    const [id = '', parents = '', time, author = '', subject = ''] = fields.slice(at * 5, at * 5 + 5);
    return { id, parents: parents.split(' ').filter(Boolean), time: Number(time) * 1000, author, subject };
  });
}

export async function countCommits(ctx: Context, git: GitTarget, selection: string[]): Promise<number> {
  return Number(await askGit(ctx, git, ['rev-list', '--count', ...selection, '--']));
}

/** Whether `ancestor` is `commit` or in its history. */
export async function isAncestor(ctx: Context, git: GitTarget, ancestor: string, commit: string): Promise<boolean> {
  return (await askGit(ctx, git, ['rev-list', '-1', ancestor, `^${commit}`, '--'])) === '';
}

/** The parents that a commit names. At the edge of a shallow clone, `log` hides them. */
export async function recordedParents(ctx: Context, git: GitTarget, commit: string): Promise<string[]> {
  const [header = ''] = (await readGit(ctx, git, ['cat-file', 'commit', commit])).split('\n\n');
  return [...header.matchAll(/\nparent (\w+)/g)].map(([, id = '']) => id);
}

export interface NamedCommit {
  /** The full name. */
  ref: string;
  commit: string;
  tree: string;
  /** When the tag was made; for any other ref, its commit. */
  time: number;
  commitTime: number;
  /** The annotated tag's message, else the commit's subject. */
  message: string;
}

const peeled = (atom: string): string => `%(if)%(*objectname)%(then)%(*${atom})%(else)%(${atom})%(end)`;
const REF_FIELDS = [
  '%(refname)',
  peeled('objectname'),
  peeled('tree'),
  '%(creatordate:unix)',
  peeled('committerdate:unix'),
  '%(if)%(*objectname)%(then)%(contents)%(else)%(subject)%(end)',
];

/** The refs that match and lead to a commit, newest first. */
export async function listRefs(ctx: Context, git: GitTarget, selection: string[]): Promise<NamedCommit[]> {
  const format = `--format=${REF_FIELDS.join('%00')}%00`;
  const output = await readGit(ctx, git, [
    'for-each-ref',
    '--sort=-refname',
    '--sort=-creatordate',
    format,
    ...selection,
  ]);
  return output.split('\0\n').flatMap((record) => {
    const [ref = '', commit = '', tree, time, commitTime, message = ''] = record.split('\0');
    return tree
      ? [{ ref, commit, tree, time: Number(time) * 1000, commitTime: Number(commitTime) * 1000, message }]
      : [];
  });
}

/** How many files differ between the trees of each pair. */
export async function countChangedFiles(ctx: Context, git: GitTarget, pairs: [string, string][]): Promise<number[]> {
  const input = pairs.map((pair) => `${pair.join(' ')}\n`).join('');
  const output = await readGit(ctx, git, ['diff-tree', '-r', '--raw', '--no-renames', '--stdin'], { input });
  // Git repeats each pair, and starts each change with a colon.
  return `\n${output.slice(0, -1)}`
    .split(/\n(?!:)/)
    .slice(1, pairs.length + 1)
    .map((lines) => lines.split('\n').length - 1);
}
