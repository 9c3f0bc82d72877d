import { type OperationSummary, selectSummaries } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { countCommits, type ListedCommit, listCommits, listRefs } from '../git/commits';
import { findCommit } from '../git/log';
import { isShallow } from '../git/progress';
import type { Repo } from '../git/repo';
import type { Action } from '../operations/plan';
import type { Project } from '../projects/project';
import { BACKUP_PREFIX, phaseTag, TAGS } from './names';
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
  /** The commit that was rolled back to. After a soft rollback the branch still has the later commits, but not their work. */
  keeps: string | null;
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
        keeps: rollback?.toCommit ?? null,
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

/** The range of the commits whose work a backup has and the branch lacks. */
export async function lackingRange(ctx: Context, repo: Repo, backup: Backup): Promise<string[]> {
  if (backup.keeps || !repo.head) return [backup.commit, ...(backup.keeps ? [`^${backup.keeps}`] : [])];
  // A soft rollback that was made elsewhere leaves no journal, but the commit after the backup names its target.
  const next = await listCommits(ctx, repo, ['--first-parent', '--grep=^Rollback to ', repo.head, `^${backup.commit}`]);
  const target = /^Rollback to (?:phase (\d+)|(\S+)) /.exec(
    next.find(({ parents }) => parents[0] === backup.commit)?.subject ?? '',
  );
  const found =
    target && (await findCommit(ctx, repo, target[1] ? TAGS + phaseTag(Number(target[1])) : (target[2] ?? '')));
  return [backup.commit, `^${found?.id ?? repo.head}`];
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
  const range = await lackingRange(ctx, repo, backup);
  const [commits, count] = await Promise.all([
    listCommits(ctx, repo, ['-500', ...range]),
    countCommits(ctx, repo, range),
  ]);
  return { backup, commits, count: isShallow(repo.root) ? null : count };
}
