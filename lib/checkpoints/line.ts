import type { Context } from '../context';
import type { ListedCommit } from '../git/commits';
import { findCommit } from '../git/log';
import type { Repo } from '../git/repo';
import { readGit, splitNul } from '../git/run';
import { phaseTag, shortCommit, TAGS } from './names';

// After a soft rollback a branch has commits whose work it lacks. The commits that turned it say where it went.

export const OPERATION_TRAILER = 'Backstep-Operation';
export const TARGET_TRAILER = 'Backstep-Target';
const TURNING = '^(Rollback to|Forward to|Restore|Undo) ';

/** The commit of a rollback, a restore or an undo. */
export interface Turn {
  id: string;
  subject: string;
  /** Empty where Backstep did not make it. */
  operation: string;
  /** The commit whose files it has. Empty for an undo, and where Backstep did not make it. */
  target: string;
}

async function readTurns(ctx: Context, repo: Repo, selection: string[]): Promise<Turn[]> {
  const trailers = [OPERATION_TRAILER, TARGET_TRAILER].map((key) => `%(trailers:key=${key},valueonly)`);
  const log = ['log', '-z', `--format=%H%x00%s%x00${trailers.join('%x00')}`, '--extended-regexp', `--grep=${TURNING}`];
  const fields = splitNul(await readGit(ctx, repo, [...log, ...selection, '--'])).map((field) => field.trim());
  return Array.from({ length: fields.length / 4 }, (_, at) => {
    const [id = '', subject = '', operation = '', target = ''] = fields.slice(at * 4, at * 4 + 4);
    return { id, subject, operation, target };
  });
}

export async function turnsAmong(ctx: Context, repo: Repo, commits: ListedCommit[]): Promise<Map<string, Turn>> {
  const ids = commits.filter(({ subject }) => new RegExp(TURNING).test(subject)).map(({ id }) => id);
  const turns = ids.length > 0 ? await readTurns(ctx, repo, ['--no-walk', ...ids]) : [];
  return new Map(turns.map((turn) => [turn.id, turn]));
}

/** The commits whose work a commit has. */
export interface Line {
  /** Ranges for git, newest first: what was committed after each rollback that led here. */
  stretches: string[][];
  /** Where the earliest of those rollbacks went. All of its history counts. */
  root: string;
  /** The short ids of the commits that an undo took back. */
  undone: Set<string>;
}

export async function lineOf(ctx: Context, repo: Repo, tip: string): Promise<Line> {
  const line: Line = { stretches: [], root: tip, undone: new Set() };
  const passed = new Set<string>();
  let turns = await readTurns(ctx, repo, ['--first-parent', tip]);
  for (let turn = turns.shift(); turn; turn = turns.shift()) {
    if (passed.has(turn.id)) continue;
    passed.add(turn.id);
    const cancelled = line.undone.has(shortCommit(turn.id));
    const undone = !cancelled && turn.operation && /^Undo (\w+),/.exec(turn.subject)?.[1];
    if (undone) line.undone.add(undone);
    // A restore that is undone leaves the backup as a parent, but not its work.
    const target = cancelled ? (await findCommit(ctx, repo, `${turn.id}^`))?.id : await targetOf(ctx, repo, turn);
    if (!target) continue;
    line.stretches.push([line.root, `^${turn.id}`]);
    line.root = target;
    if (!cancelled) turns = await readTurns(ctx, repo, ['--first-parent', target]);
  }
  return line;
}

/** A rollback that Autopilot made names its phase in the subject alone. */
async function targetOf(ctx: Context, repo: Repo, { subject, target }: Turn): Promise<string | undefined> {
  const phase = /^Rollback to phase (\d+) /.exec(subject)?.[1];
  const revision = target || (phase && TAGS + phaseTag(Number(phase)));
  return revision ? (await findCommit(ctx, repo, revision))?.id : undefined;
}

/** What `read` finds in each range of the line, newest first. */
export async function alongLine<T>({ stretches, root }: Line, read: (range: string[]) => Promise<T[]>): Promise<T[]> {
  return (await Promise.all([...stretches, [root]].map(read))).flat();
}
