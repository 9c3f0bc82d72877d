import { unique } from '../collections';
import type { RuleRecord } from '../rule-stores/record';
import type { Group } from './groups';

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

/** Every time at which a rule is known to have changed, oldest first. */
export function momentsOf(groups: Group[]): number[] {
  const times = groups.flatMap((group) => group.versions.flatMap(({ time, ended }) => (ended ? [time, ended.time] : time)));
  return unique(times).sort((a, b) => a - b);
}
