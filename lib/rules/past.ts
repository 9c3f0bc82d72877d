import { unique } from '../collections';
import type { RuleRecord } from '../rule-stores/record';
import type { Book } from './book';
import type { Moment, ShownRule } from './details';
import { type Group, groupsOf, shown } from './groups';
import { readMoment } from './moment';
import { sameContent } from './terms';

/** The version that was active at a moment. It is not `certain` where it was removed and nothing recorded when. */
export type Standing = { record: RuleRecord; certain: boolean } | null;

export function standingAt({ versions }: Group, time: number): Standing {
  const at = versions.findIndex((version) => version.time <= time);
  const [record, successor] = [versions[at], versions[at - 1]];
  if (!record) return null;
  // Another tool may have brought back an earlier version in place. What is active has been so since the last change.
  const stillActive = versions.find((version) => version.active && version.time <= time);
  if (stillActive && (record.active || !successor)) return { record: stillActive, certain: true };
  if (record.ended) return time < record.ended.time ? { record, certain: true } : null;
  return { record, certain: successor !== undefined && !successor.made?.revives };
}

/** One rule at a moment, and today. */
export interface PastRule {
  group: string;
  past: ShownRule | null;
  today: ShownRule | null;
  /** `unknown`: it was removed at a time that nothing recorded. */
  since: 'same' | 'changed' | 'added' | 'removed' | 'unknown';
}

/** The rules that were active at a moment or are today. What differs comes first. */
export async function rulesAt(
  { ctx, graph }: Book,
  scope: string,
  at: string,
): Promise<{ moment: Moment; rules: PastRule[] }> {
  const moment = await readMoment(at, ctx.now());
  const rules = groupsOf(graph, scope).flatMap((group): PastRule[] => {
    const standing = standingAt(group, moment.time);
    const [past, today] = [standing && shown(standing.record), group.active[0] ? shown(group.active[0]) : null];
    if (!past && !today) return [];
    const difference = !past ? 'added' : !today ? 'removed' : sameContent(past, today) ? 'same' : 'changed';
    return [{ group: group.id, past, today, since: standing?.certain === false ? 'unknown' : difference }];
  });
  return { moment, rules: rules.sort((a, b) => Number(a.since === 'same') - Number(b.since === 'same')) };
}

/** Every time at which a rule is known to have changed, oldest first. */
export function momentsIn({ ctx, graph }: Book, scope: string): number[] {
  const records = groupsOf(graph, scope).flatMap((group) => group.versions);
  const times = records.flatMap(({ time, ended }) => (ended ? [time, ended.time] : time));
  return unique(times)
    .filter((time) => time <= ctx.now())
    .sort((a, b) => a - b);
}
