import { cached } from '../cached';
import { unique } from '../collections';
import type { Context } from '../context';
import { ancestorsOf, parentOf } from '../files/paths';
import { type Commit, DELETED, type GitFile, type LoggedCommit } from '../git/log';
import type { Repo } from '../git/repo';
import { literal } from '../git/run';
import { keptLog, logSignature } from './git-log';

/** One main file through its renames. */
export interface Lineage {
  /** Where it was from which commit on, oldest first. */
  spans: { from: number; file: string }[];
  /** Its last path and blob. */
  file: string;
  oid: string;
  /** The last commit that changed it or its folder. */
  last: number;
}

/** The history of every matching main file in a repository. Commits are referred to by their place in `commits`. */
export interface GitIndex {
  commits: Commit[];
  lineages: Lineage[];
  /** Every change in those files' folders, oldest first. */
  changes: (GitFile & { commit: number })[];
}

const MOST_PATHSPECS = 32;

/** Two passes over the repository serve all its histories. Files that stand `alone` need only the first. */
export function readGitIndex(ctx: Context, repo: Repo, entryPathspecs: string[], alone: boolean): Promise<GitIndex> {
  const signature = `${repo.head} ${logSignature(repo, entryPathspecs)}`;
  return cached(ctx, `git-index ${alone} ${repo.root}`, signature, async () => {
    const entryLog = await keptLog(ctx, repo, alone ? 'files' : 'skills', entryPathspecs, true);
    const folders = unique(entryLog.flatMap((commit) => commit.changes.map((change) => parentOf(change.path))));
    const log =
      alone || folders.length === 0 ? entryLog : await keptLog(ctx, repo, 'folders', coveringPathspecs(folders), false);
    return buildIndex(entryLog, log, new Set(folders));
  });
}

/** Git tries each pathspec against each path, so many folders are replaced by their parents. */
export function coveringPathspecs(folders: string[]): string[] {
  return folders.length <= MOST_PATHSPECS ? folders.map(literal) : coveringPathspecs(unique(folders.map(parentOf)));
}

function buildIndex(entryLog: LoggedCommit[], log: LoggedCommit[], folders: Set<string>): GitIndex {
  const entryChanges = new Map(entryLog.map((commit) => [commit.id, commit.changes]));
  const lineages = new Map<string, Lineage>();
  const index: GitIndex = { commits: [], lineages: [], changes: [] };
  const lastInFolder = new Map<string, number>();
  for (const { changes, ...commit } of log) {
    const relevant = changes.filter((change) => ancestorsOf(change.path).some((folder) => folders.has(folder)));
    if (relevant.length === 0) continue;
    const at = index.commits.push(commit) - 1;
    for (const change of relevant) {
      index.changes.push({ ...change, commit: at });
      for (const folder of ancestorsOf(change.path)) lastInFolder.set(folder, at);
    }
    for (const change of entryChanges.get(commit.id) ?? []) {
      const lineage = lineages.get(change.renamedFrom ?? change.path) ?? { spans: [], file: '', oid: '', last: at };
      if (change.renamedFrom) lineages.delete(change.renamedFrom);
      if (lineage.file !== change.path) lineage.spans.push({ from: at, file: change.path });
      lineages.set(
        change.path,
        Object.assign(lineage, {
          file: change.path,
          last: at,
          oid: change.mode === DELETED ? lineage.oid : change.oid,
        }),
      );
    }
  }
  const holders = Map.groupBy([...lineages.keys()].flatMap(ancestorsOf), (folder) => folder);
  index.lineages = [...lineages.values()].map((lineage) => {
    const folder = parentOf(lineage.file);
    const ownsFolder = folder !== '' && holders.get(folder)?.length === 1;
    return ownsFolder ? { ...lineage, last: lastInFolder.get(folder) ?? lineage.last } : lineage;
  });
  return index;
}
