import { compareText, only, unique } from '../collections';
import { BackstepError, type Notice, notice } from '../errors';
import type { Graph } from '../rule-stores/graph';
import { type RuleRecord, recordsOf } from '../rule-stores/record';
import type { ShownRule } from './details';
import { sameContent } from './terms';

/** One rule, with all its versions. */
export interface Group {
  id: string;
  /** Newest first. */
  versions: RuleRecord[];
  latest: RuleRecord;
  /** Newest first. More than one is a problem. */
  active: RuleRecord[];
}

function toGroups(records: RuleRecord[]): Group[] {
  return [...Map.groupBy(records, (record) => record.group)].map(([id, versions]) => {
    versions.sort((a, b) => b.version - a.version || b.time - a.time || compareText(a.memory.id, b.memory.id));
    return { id, versions, latest: versions[0] as RuleRecord, active: versions.filter((version) => version.active) };
  });
}

/** As an agent gets them, by priority and then the newer first. Removed ones follow. */
function byRank(a: Group, b: Group): number {
  const [first, second] = [faceOf(a), faceOf(b)];
  return (
    Number(second.active) - Number(first.active) ||
    second.priority - first.priority ||
    second.time - first.time ||
    compareText(a.id, b.id)
  );
}

const grouped = new WeakMap<RuleRecord[], Group[]>();

/** A scope's rules. Callers share them, so none may change them. */
export function groupsOf(graph: Graph, scope: string): Group[] {
  const records = recordsOf(graph).byScope.get(scope.toLowerCase()) ?? [];
  const groups = grouped.get(records) ?? toGroups(records).sort(byRank);
  grouped.set(records, groups);
  return groups;
}

/** The version that stands for a rule: the active one, or the last of a removed rule. */
export function faceOf(group: Group): RuleRecord {
  return group.active[0] ?? group.latest;
}

export function requireGroup(groups: Group[], scope: string, id: string): Group {
  const group =
    groups.find((each) => each.id === id) ?? groups.find((each) => each.id.toLowerCase() === id.trim().toLowerCase());
  if (!group) throw new BackstepError('rule-group-not-found', { group: id, scope });
  return group;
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

/** The parameters of a notice that names rule groups. */
export function namingGroups(ids: string[], most = 20): { count: number; groups: string } {
  return { count: ids.length, groups: [...ids.slice(0, most), ...(ids.length > most ? ['…'] : [])].join(', ') };
}

export function problemsOfGroup({ id, versions, active }: Group): Notice[] {
  const repeated = unique(
    versions.filter((each, at) => versions[at + 1]?.version === each.version).map((each) => each.version),
  );
  const list = (numbers: number[]): string => numbers.map((version) => `v${version}`).join(', ');
  return [
    ...(repeated.length > 0 ? [notice('rule-version-twice', { group: id, versions: list(repeated) })] : []),
    ...(active.length > 1
      ? [notice('rule-two-active', { group: id, versions: list(active.map((each) => each.version)) })]
      : []),
  ];
}

/** A record that names no scope may be anybody's, so every scope reports it. */
export function problemsOf(graph: Graph, scope: string, groups: Group[]): Notice[] {
  const broken = recordsOf(graph).broken.filter(
    (record) => (record.scope ?? scope.toLowerCase()) === scope.toLowerCase(),
  );
  return [
    ...(graph.problems ?? []),
    ...broken.map(({ memory, field }) => notice('rule-unreadable', { id: memory.id, field })),
    ...groups.flatMap(problemsOfGroup),
  ];
}

/** The one version that `typed` names among these groups. Between several, nothing is guessed. */
export function findVersion(groups: Group[], scope: string, typed: string): { group: Group; record: RuleRecord } {
  const [, number, id = ''] = /^v?0*([1-9]\d{0,14})(?:@(.+))?$/i.exec(typed.trim()) ?? [];
  if (!number) throw new BackstepError('bad-rule-version', { version: typed });
  const matches = (record: RuleRecord): boolean => record.version === Number(number) && record.memory.id.startsWith(id);
  const holders = groups.filter((group) => group.versions.some(matches));
  if (holders.length === 0)
    throw new BackstepError('rule-version-not-found', { version: id ? `${number}@${id}` : number, scope });
  const group = only(holders);
  if (!group) {
    throw new BackstepError('rule-group-required', {
      version: number,
      ...namingGroups(
        holders.map((each) => each.id),
        holders.length,
      ),
    });
  }
  const [record, ...twins] = group.versions.filter(matches) as [RuleRecord, ...RuleRecord[]];
  if (twins.every((twin) => sameContent(twin, record))) return { group, record };
  const labels = group.versions.flatMap((each, at) => (matches(each) ? labelOf(group, at) : []));
  throw new BackstepError('rule-version-ambiguous', { version: number, group: group.id, labels: labels.join(', ') });
}
