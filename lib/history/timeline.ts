import { matchesLive, type Present } from './restore';
import { digestOf, fileIn } from './tree';
import type { Source, Version } from './version';

/** Neighbouring versions whose whole content is equal. */
export interface Row {
  /** The one that names the row. */
  version: Version;
  members: Version[];
  /** When this content first appeared. */
  time: number;
  /** Restoring it would change nothing. */
  matches: boolean;
  current: boolean;
}

export interface Hints {
  /** The version that the manifest calls current. It only settles a tie between rows that match. */
  preferred?: Version | undefined;
  /** What the latest operation left in the folder. */
  lastResult?: string | undefined;
}

const NAMING_ORDER: Source[] = ['manifest', 'git', 'edit'];

/** Merges sources, each oldest first, into one list. No source's own order is disturbed, whatever its dates say. */
export function interleave(sources: Version[][]): Version[] {
  const queues = sources.map((versions) => ({ versions, at: 0 }));
  const commits = sources.flat().filter((version) => version.source === 'git');
  const commitPlaces = new Map(commits.map((version, at) => [version.id, at]));
  const precedes = (a: Version, b: Version): boolean => {
    const [commit, other] = a.source === 'git' ? [a, b] : [b, a];
    const follows = commit.source === 'git' ? commitPlaces.get(other.facts.follows ?? '') : undefined;
    if (follows === undefined) return a.time < b.time;
    const commitFirst = (commitPlaces.get(commit.id) ?? 0) <= follows;
    return commitFirst === (a === commit);
  };
  const merged: Version[] = [];
  for (;;) {
    let next: { version: Version; queue: { at: number } } | undefined;
    for (const queue of queues) {
      const version = queue.versions[queue.at];
      if (version && (!next || precedes(version, next.version))) next = { version, queue };
    }
    if (!next) return merged;
    merged.push(next.version);
    next.queue.at += 1;
  }
}

/** Rows, oldest first. None is current when the folder holds changes that no version has. */
export function buildRows(present: Present, versions: Version[], hints: Hints): Row[] {
  const groups: { digest: string | null; members: Version[] }[] = [];
  for (const version of versions) {
    const digest = version.problem || version.warning ? null : digestOf(version.tree);
    const last = groups.at(-1);
    if (digest && last?.digest === digest) last.members.push(version);
    else groups.push({ digest, members: [version] });
  }
  const rows = groups.map(({ members }): Row => {
    const version = nameRow(members, hints);
    return {
      version,
      members,
      time: (members[0] ?? version).time,
      matches: matchesLive(present, version),
      current: false,
    };
  });
  const current = currentRow(present, rows, hints);
  if (current) current.current = true;
  return rows;
}

function nameRow(members: Version[], { preferred }: Hints): Version {
  if (preferred && members.includes(preferred)) return preferred;
  // A capture can be dropped, so it names only a row of its own.
  const lasting = members.filter((member) => !member.captured);
  return (lasting.length > 0 ? lasting : members.slice(0, 1)).reduce((best, each) =>
    NAMING_ORDER.indexOf(each.source) <= NAMING_ORDER.indexOf(best.source) ? each : best,
  );
}

function currentRow(present: Present, rows: Row[], { preferred, lastResult }: Hints): Row | undefined {
  const { subject, live } = present;
  const matching = rows.filter((row) => row.matches);
  const entryHash = fileIn(live.tree, subject.entry)?.hash;
  // A snapshot of the main file cannot see an edit to a file beside it; a fuller version with the same main file can.
  const fuller = rows
    .flatMap((row) => row.members)
    .filter((version) => version.scope !== 'entry' && fileIn(version.tree, subject.entry)?.hash === entryHash);
  const editedBeside =
    fuller.length > 0 && !fuller.some((version) => matchesLive(present, version)) && digestOf(live.tree) !== lastResult;
  if (editedBeside) return undefined;
  return matching.find((row) => row.version === preferred) ?? matching.at(-1);
}
