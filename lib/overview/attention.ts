import { ONLY_ROLLBACKS } from '../audit/filter';
import { listEntries } from '../audit/list';
import type { Entry } from '../audit/read';
import { type Tally, tallyEntries } from '../audit/tally';
import type { Context } from '../context';
import { interruptedIn } from '../operations/recover';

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
