import { compareText, groupBy, unique } from '../collections';
import { BackstepError, type Notice, notice } from '../errors';
import type { Graph } from '../rule-stores/graph';
import { type RuleContent, type RuleRecord, recordsOf } from '../rule-stores/record';
import type { ShownRule } from './details';

/** One rule, with all its versions. */
export interface Group {
  id: string;
  /** Newest first. */
  versions: RuleRecord[];
  latest: RuleRecord;
  /** Newest first. More than one is a problem. */
  active: RuleRecord[];
}

export function toGroups(records: RuleRecord[]): Group[] {
  return [...groupBy(records, (record) => record.group)].map(([id, versions]) => {
    versions.sort((a, b) => b.version - a.version || b.time - a.time || compareText(a.memory.id, b.memory.id));
    return { id, versions, latest: versions[0] as RuleRecord, active: versions.filter((version) => version.active) };
  });
}

/** A scope's rules as an agent gets them, by priority and then the newer first. Removed ones follow. */
export function groupsOf(graph: Graph, scope: string): Group[] {
  return toGroups(recordsOf(graph).byScope.get(scope.toLowerCase()) ?? []).sort((a, b) => {
    const [first, second] = [faceOf(a), faceOf(b)];
    return Number(second.active) - Number(first.active) || second.priority - first.priority || second.time - first.time || compareText(a.id, b.id);
  });
}

/** The version that stands for a rule: the active one, or the last of a removed rule. */
export function faceOf(group: Group): RuleRecord {
  return group.active[0] ?? group.latest;
}

export function requireGroup(groups: Group[], scope: string, id: string): Group {
  const group = groups.find((each) => each.id === id) ?? groups.find((each) => each.id.toLowerCase() === id.trim().toLowerCase());
  if (!group) throw new BackstepError('rule-group-not-found', { group: id, scope });
  return group;
}

export function sameContent(a: RuleContent | null | undefined, b: RuleContent | null | undefined): boolean {
  return a?.text === b?.text && a?.category === b?.category && a?.priority === b?.priority;
}

export function shown({ memory, version, text, category, priority }: RuleRecord): ShownRule {
  return { id: memory.id, version, text, category, priority };
}

/** A version's number. Where two records have the same, the start of the record's id follows: `3@7dd64e4b`. */
export function labelOf({ versions }: Group, at: number): string {
  const { version, memory } = versions[at] as RuleRecord;
  const twice = versions[at - 1]?.version === version || versions[at + 1]?.version === version;
  return twice ? `${version}@${memory.id.slice(0, 8)}` : String(version);
}

export function problemsOfGroup({ id, versions, active }: Group): Notice[] {
  const repeated = unique(versions.filter((each, at) => versions[at + 1]?.version === each.version).map((each) => each.version));
  const list = (numbers: number[]): string => numbers.map((version) => `v${version}`).join(', ');
  return [
    ...(repeated.length > 0 ? [notice('rule-version-twice', { group: id, versions: list(repeated) })] : []),
    ...(active.length > 1 ? [notice('rule-two-active', { group: id, versions: list(active.map((each) => each.version)) })] : []),
  ];
}

/** A record that names no scope may be anybody's, so every scope reports it. */
export function problemsOf(graph: Graph, scope: string, groups: Group[]): Notice[] {
  const broken = recordsOf(graph).broken.filter((record) => (record.scope ?? scope.toLowerCase()) === scope.toLowerCase());
  return [
    ...(graph.problems ?? []),
    ...broken.map(({ memory, field }) => notice('rule-unreadable', { id: memory.id, field })),
    ...groups.flatMap(problemsOfGroup),
  ];
}
