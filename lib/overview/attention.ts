import { selectSharing } from '@/db/queries/audit-chains';
import { ONLY_ROLLBACKS } from '../audit/filter';
import { listEntries } from '../audit/list';
import type { Entry } from '../audit/read';
import { readTeam } from '../audit/sharing/team';
import { type Tally, tallyEntries } from '../audit/tally';
import { unique } from '../collections';
import type { Context } from '../context';
import { interruptedIn } from '../operations/recover';
import { requireProject } from '../projects/registry';

/** What the journal and the audit trail say needs a look. */
export interface Attention {
  interrupted: { projectId: string; operation: string; name: string; time: number }[];
  /** Rolled back at least twice in seven days. */
  repeated: Tally[];
  /** Hard rollbacks that nobody has reviewed or undone, newest first. */
  unreviewed: Entry[];
}

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const MOST_HARD_READ = 200;

export function readAttention(ctx: Context, projects: string[]): Attention {
  const rollbacks = { projects, ...ONLY_ROLLBACKS };
  return {
    interrupted: projects.flatMap((projectId) => {
      const found = interruptedIn(ctx, projectId);
      return found
        ? [{ projectId, operation: found.plan.id, name: found.plan.subject.name, time: found.attempt.time }]
        : [];
    }),
    repeated: tallyEntries(ctx, { ...rollbacks, since: ctx.now() - WEEK_MS }, ['subject']).filter(
      ({ count }) => count >= 2,
    ),
    unreviewed: listEntries(ctx, { ...rollbacks, hard: true }, { limit: MOST_HARD_READ }).entries.filter(
      ({ reviewed, undoneBy }) => !reviewed && undoneBy === null,
    ),
  };
}

/** In a project whose team shares its logs: whose rollbacks would not be seen here, and whose keys nobody has confirmed. */
export interface Gap extends Record<'silent' | 'unconfirmed', string[]> {
  projectId: string;
}

export async function readGaps(ctx: Context, projects: string[]): Promise<Gap[]> {
  const sharing = projects.filter((id) => selectSharing(ctx.db, id) !== undefined);
  return Promise.all(
    sharing.map(async (projectId) => {
      const { coverage } = await readTeam(ctx, requireProject(ctx, projectId));
      const named = (...statuses: string[]): string[] =>
        unique(coverage.flatMap(({ own, status, name }) => (!own && name && statuses.includes(status) ? [name] : [])));
      return { projectId, silent: named('never', 'quiet'), unconfirmed: named('unconfirmed') };
    }),
  );
}
