import type { Context } from '../context';
import { internalCommit } from './commit';
import type { GitFile } from './log';
import type { Repo } from './repo';
import { readGit, splitNul } from './run';
import { absent, entryOf } from './trees';

export interface MergeConflict {
  path: string;
  incoming: GitFile;
  /** Where git put a file aside because the other side has a folder, or a file of another type, at `path`. */
  movedTo: string | null;
}

export interface Merged {
  /** Conflicted files hold markers. */
  tree: string;
  conflicts: MergeConflict[];
  /** The commits that label the markers. */
  labels: { base: string; current: string; incoming: string };
}

/**
 * Applies the change from `base` to `incoming` onto `current`, all three of them trees, without a work tree.
 * Three throwaway commits force the base. A merge driver that the repository names is not run: its file conflicts.
 */
export async function mergeTrees(
  ctx: Context,
  repo: Repo,
  base: string,
  current: string,
  incoming: string,
): Promise<Merged> {
  const drivers = [...repo.config.keys()].filter((key) => /^merge\..+\.driver$/s.test(key));
  const git = { ...repo, settings: drivers.map((key): [string, string] => [key, 'false']) };
  const root = await internalCommit(ctx, git, base, [], 'base');
  const [ours, theirs] = await Promise.all([
    internalCommit(ctx, git, current, [root], 'current'),
    internalCommit(ctx, git, incoming, [root], 'incoming'),
  ]);
  const args = [
    '-c',
    'merge.directoryRenames=false',
    'merge-tree',
    '--write-tree',
    '--no-messages',
    '-z',
    ours,
    theirs,
  ];
  const [tree = '', ...stages] = splitNul(await readGit(ctx, git, args, { allow: [1] }));
  const conflicts = new Map<string, MergeConflict>();
  for (const line of stages) {
    const [, mode, oid, stage, name = ''] = /^(\d+) (\w+) (\d)\t(.*)$/s.exec(line) ?? [];
    const path = name.replace(new RegExp(`~(${ours}|${theirs})$`), '');
    const conflict = conflicts.get(path) ?? { path, incoming: absent(path), movedTo: null };
    if (stage === '3') conflict.incoming = entryOf(path, mode, oid);
    if (name !== path) conflict.movedTo = name;
    if (path) conflicts.set(path, conflict);
  }
  return { tree, conflicts: [...conflicts.values()], labels: { base: root, current: ours, incoming: theirs } };
}
