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

export function differenceSince(history: SkillHistory, time: number): Difference | null {
  const { skill, live, captured, rows } = history;
  const last = captured.at(-1);
  if (last && last.time <= time && digestOf(last.tree) === digestOf(live.tree)) return null;
  const turns = turnsOf(history);
  const turn = turns.findLast((each) => each.time <= time);
  const there = skill.modifiedAt !== null;
  if (!turn?.version) {
    const seenAppearing = turn ?? (turns[0]?.version && turns[0].version.facts.origin !== 'found');
    if (!there || (!turn && (skill.modifiedAt ?? 0) <= time && !seenAppearing)) return null;
    return { change: seenAppearing ? 'added' : 'unknown', earlier: null };
  }
  const digest = digestOf(turn.version.tree);
  const earlier = rows.findLast((row) => digestOf(row.version.tree) === digest)?.version ?? turn.version;
  return matchesLive(history, earlier) ? null : { change: there ? 'changed' : 'deleted', earlier };
}

/** Oldest first. */
function turnsOf({ rows, captured, operations, skill }: SkillHistory): Turn[] {
  const versions = rows.flatMap((row) => row.members).filter((version) => !version.problem);
  const results = operations.flatMap(({ plan, attempt }) => {
    const version = versions.find(({ id }) => id === plan.to.version) ?? null;
    return attempt && plan.undoable && (version || plan.to.version === null) ? [{ time: attempt.time, version }] : [];
  });
  const { repo, index } = skill.git ?? {};
  const file = repo && relativeTo(repo.root, `${skill.folder}/${skill.entry}`);
  const removals = index?.changes.filter((change) => change.path === file && change.mode === DELETED) ?? [];
  return [
    ...versions.filter((version) => !version.captured).map((version) => ({ time: version.time, version })),
    ...removals.map(({ commit }) => ({ time: index?.commits[commit]?.time ?? 0, version: null })),
    ...results,
    ...captured.map((version) => ({ time: version.time, version: version.tree.length > 0 ? version : null })),
  ].sort((a, b) => a.time - b.time);
}
