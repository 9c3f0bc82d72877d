import { type OperationSummary, selectSummaries } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { type ListedCommit, listCommits, listRefs } from '../git/commits';
import { isShallow } from '../git/progress';
import type { Repo } from '../git/repo';
import { readGit, splitNul } from '../git/run';
import type { Action } from '../operations/plan';
import type { Project } from '../projects/project';
import type { CommitList } from './details';
import { alongLine, lineOf } from './line';
import { BACKUP_PREFIX, shortCommit } from './names';
import { repositoryOf, subjectOf } from './repository';

export interface Backup {
  name: string;
  commit: string;
  subject: string;
  /** When it was made; where the journal does not say, when its commit was. */
  time: number;
  /** The rest is from the journal, and null for a backup that was made elsewhere. */
  operation: string | null;
  action: Action | null;
  /** The branch that it is a backup of. */
  branch: string | null;
  /** Whether the rollback that made it can still be undone. */
  undoable: boolean;
}

/** Newest first. One that is only on a remote has the remote's name before its own. */
export async function listBackups(ctx: Context, repo: Repo, operations: OperationSummary[]): Promise<Backup[]> {
  const refs = await listRefs(ctx, repo, [`refs/heads/${BACKUP_PREFIX}*`, `refs/remotes/*/${BACKUP_PREFIX}*`]);
  const local = new Set(refs.map(({ ref }) => ref));
  const makers = new Map(operations.map((operation) => [operation.details?.backup, operation]));
  return refs
    .filter(
      ({ ref }) => !ref.startsWith('refs/remotes/') || !local.has(ref.replace(/^refs\/remotes\/[^/]+/, 'refs/heads')),
    )
    .map(({ ref, commit, message, time }): Backup => {
      const name = ref.replace(/^refs\/(heads|remotes)\//, '');
      const maker = makers.get(name);
      const rollback = maker?.undoneBy ? undefined : maker?.details?.rollback;
      return {
        name,
        commit,
        subject: message,
        time: maker?.attempt?.time ?? time,
        operation: maker?.id ?? null,
        action: maker?.action ?? null,
        branch: maker?.details?.branch ?? null,
        undoable: rollback !== undefined,
      };
    })
    .sort((a, b) => b.time - a.time);
}

/** `name` may leave out the prefix. */
export async function requireBackup(
  ctx: Context,
  repo: Repo,
  operations: OperationSummary[],
  name: string,
): Promise<Backup> {
  const backup = (await listBackups(ctx, repo, operations)).find((each) =>
    [name, BACKUP_PREFIX + name].includes(each.name),
  );
  if (!backup) throw new BackstepError('backup-not-found', { name });
  return backup;
}

/** Newest first, the commits whose work a backup has and the branch's own commits do not; and which were picked since. */
export async function commitsApart(
  ctx: Context,
  repo: Repo,
  backup: Backup,
): Promise<{ commits: ListedCommit[]; picked: Set<string> }> {
  const [held, own] = await Promise.all([
    lineOf(ctx, repo, backup.commit),
    repo.head ? lineOf(ctx, repo, repo.head) : null,
  ]);
  const beyond = own ? [`^${own.root}`] : [];
  const [commits, since, picked] = await Promise.all([
    alongLine(held, (range) => listCommits(ctx, repo, ['--topo-order', ...range, ...beyond])),
    own ? alongLine(own, (range) => listCommits(ctx, repo, [...range, ...beyond])) : [],
    own ? alongLine(own, (range) => pickedIn(ctx, repo, [...range, `^${backup.commit}`], own.undone)) : [],
  ]);
  const had = new Set(since.map(({ id }) => id));
  return { commits: commits.filter(({ id }) => !had.has(id)), picked: new Set(picked) };
}

async function pickedIn(ctx: Context, repo: Repo, range: string[], undone: Set<string>): Promise<string[]> {
  const log = ['log', '-z', '--format=%H %B', '--grep=cherry picked from commit', ...range, '--'];
  return splitNul(await readGit(ctx, repo, log))
    .filter((entry) => !undone.has(shortCommit(entry)))
    .flatMap((entry) => entry.match(/(?<=cherry picked from commit )\w+/g) ?? []);
}

/** The commits whose work a backup has and the branch lacks, with the newest `most` of them listed. */
export async function lackingCommits(ctx: Context, repo: Repo, backup: Backup, most: number): Promise<CommitList> {
  const { commits, picked } = await commitsApart(ctx, repo, backup);
  const lacking = commits.filter(({ id }) => !picked.has(id));
  return { listed: lacking.slice(0, most), count: isShallow(repo.root) ? null : lacking.length };
}

export interface BackupContents {
  backup: Backup;
  /** The commits whose work the branch lacks, newest first, up to 500. */
  commits: ListedCommit[];
  /** How many there are; null in a shallow clone. */
  count: number | null;
}

export async function readBackup(ctx: Context, project: Project, { name }: { name: string }): Promise<BackupContents> {
  const repo = await repositoryOf(ctx, project);
  const backup = await requireBackup(ctx, repo, selectSummaries(ctx.db, subjectOf(project).id), name);
  const { listed, count } = await lackingCommits(ctx, repo, backup, 500);
  return { backup, commits: listed, count };
}
