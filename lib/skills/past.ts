import { relativeTo } from '../files/paths';
import { DELETED } from '../git/log';
import { matchesLive } from '../history/restore';
import { digestOf } from '../history/tree';
import type { Version } from '../history/version';
import type { SkillHistory } from './history';

/** How a skill differs from what it was at some time. `unknown`: it was written later, and nothing holds it from before. */
export type Difference =
  { change: 'changed' | 'deleted'; earlier: Version } | { change: 'added' | 'unknown'; earlier: null };

/** From `time` on, the skill was this version; with null, it was gone. */
interface Turn {
  time: number;
  version: Version | null;
}

/** `arrived` are the commits that came here after `time`. A pulled commit bears the date on which it was made elsewhere. */
export function differenceSince(history: SkillHistory, time: number, arrived: Set<string>): Difference | null {
  const { skill, live, captured, rows } = history;
  const last = captured.at(-1);
  if (last && last.time <= time && digestOf(last.tree) === digestOf(live.tree)) return null;
  const turns = turnsOf(history, (id, made) => (arrived.has(id) ? Math.max(made, time + 1) : made));
  const turn = turns.findLast((each) => each.time <= time);
  const there = skill.modifiedAt !== null;
  if (!turn?.version) {
    const seenAppearing = turn ?? (turns[0]?.version && turns[0].version.facts.origin !== 'found');
    if (!there || (!turn && (skill.modifiedAt ?? 0) <= time && !seenAppearing)) return null;
    return { change: seenAppearing ? 'added' : 'unknown', earlier: null };
  }
  const digest = digestOf(turn.version.tree);
  const alike = rows.filter((row) => digestOf(row.version.tree) === digest);
  const earlier = (alike.findLast((row) => row.time <= time) ?? alike.at(-1))?.version ?? turn.version;
  return matchesLive(history, earlier) ? null : { change: there ? 'changed' : 'deleted', earlier };
}

/** Oldest first. */
function turnsOf(
  { rows, captured, operations, skill }: SkillHistory,
  hereAt: (commit: string, made: number) => number,
): Turn[] {
  const versions = rows.flatMap((row) => row.members).filter((version) => !version.problem);
  const results = operations.flatMap(({ plan, attempt }) => {
    const version = versions.find(({ id }) => id === plan.to.version) ?? null;
    return attempt && plan.undoable && (version || plan.to.version === null) ? [{ time: attempt.time, version }] : [];
  });
  const { repo, index } = skill.git ?? {};
  const file = repo && relativeTo(repo.root, `${skill.folder}/${skill.entry}`);
  const removals = index?.changes.filter((change) => change.path === file && change.mode === DELETED) ?? [];
  const timeOf = ({ id, source, time }: Version): number =>
    source === 'git'
      ? hereAt(
          index?.commits.find((commit) => commit.time === time && `git:${commit.id}`.startsWith(id))?.id ?? '',
          time,
        )
      : time;
  return [
    ...versions.filter((version) => !version.captured).map((version) => ({ time: timeOf(version), version })),
    ...removals
      .flatMap(({ commit }) => index?.commits[commit] ?? [])
      .map(({ id, time }) => ({ time: hereAt(id, time), version: null })),
    ...results,
    ...captured.map((version) => ({ time: version.time, version: version.tree.length > 0 ? version : null })),
  ].sort((a, b) => a.time - b.time);
}
