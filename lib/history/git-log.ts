import { selectCached, upsertCached } from '@/db/queries/cache';
import type { Context } from '../context';
import { statOf } from '../files/read';
import { isOnMainLine, type LoggedCommit, logChanges } from '../git/log';
import type { Repo } from '../git/repo';

interface Kept {
  head: string;
  commits: LoggedCommit[];
}

/** What a log depends on besides HEAD. Deepening a clone adds commits at the far end. */
export function logSignature(repo: Repo, pathspecs: string[]): string {
  return JSON.stringify([statOf(`${repo.commonDir}/shallow`)?.mtimeMs, pathspecs]);
}

/** As `logChanges`, but while the branch only grows, git reads just the commits since the last call with this `name`. */
export async function keptLog(
  ctx: Context,
  repo: Repo,
  name: 'files' | 'skills' | 'folders',
  pathspecs: string[],
  renames: boolean,
): Promise<LoggedCommit[]> {
  if (!repo.head) return [];
  const [key, signature] = [`git-log ${name} ${repo.root}`, logSignature(repo, pathspecs)];
  const stored = selectCached(ctx.db, key, signature);
  const last: Kept | undefined = stored && JSON.parse(stored);
  const usable = last && (await isOnMainLine(ctx, repo, last.head)) ? last : undefined;
  const added = await logChanges(ctx, repo, pathspecs, { renames, after: usable?.head });
  const kept: Kept = { head: repo.head, commits: [...(usable?.commits ?? []), ...added] };
  upsertCached(ctx.db, { key, signature, value: JSON.stringify(kept) });
  return kept.commits;
}
