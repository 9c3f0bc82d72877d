import { isExecutable, withExecutable } from '../files/state';
import type { Live } from './live';
import { byName, changesBetween, type Tree, type TreeFile, toTree } from './tree';
import type { Version, Versioned } from './version';

/** What is needed to say what a version would do to the folder. */
export interface Present {
  subject: Versioned;
  live: Live;
  /** Whether some commit holds exactly this file. */
  committed: (file: TreeFile) => boolean;
}

export function presentOf(subject: Versioned, live: Live, commits: Version[]): Present {
  const held = new Set(commits.flatMap((version) => version.tree.map((file) => file.hash + file.name)));
  return { subject, live, committed: (file) => held.has(file.hash + file.name) };
}

function isLeftAlone(live: Live, name: string): boolean {
  return live.leftAlone.some((other) => other === name || (other.endsWith('/') && name.startsWith(other)));
}

/** The folder as it would be with `version` restored. A file goes only if the version's source could have held it. */
export function restoredTree({ subject, live, committed }: Present, version: Version): Tree {
  const couldHaveHeld = (file: TreeFile): boolean => {
    if (subject.shared || version.scope === 'entry') return false;
    return version.scope === 'folder' || live.tracked.has(file.name) || committed(file);
  };
  const present = byName(live.tree);
  const files = byName(live.tree.filter((file) => !couldHaveHeld(file)));
  for (const file of version.tree) {
    if (isLeftAlone(live, file.name)) continue;
    files.set(file.name, { ...file, mode: modeFor(version, file, present.get(file.name)) });
  }
  return toTree(files.values());
}

/** A saved folder knows its permissions, a commit only the execute bit, a snapshot nothing. */
function modeFor(version: Version, file: TreeFile, present: TreeFile | undefined): number {
  if (!present || present.link || file.link || version.scope === 'folder') return file.mode;
  const keeps = version.source !== 'git' || isExecutable(present) === isExecutable(file);
  return keeps ? present.mode : withExecutable(present.mode, isExecutable(file));
}

/** Whether restoring `version` would change nothing. */
export function matchesLive(present: Present, version: Version): boolean {
  const { entry } = present.subject;
  const hashIn = (tree: Tree): string | undefined => tree.find((file) => file.name === entry)?.hash;
  if (version.problem || hashIn(version.tree) !== hashIn(present.live.tree)) return false;
  return changesBetween(present.live.tree, restoredTree(present, version)).length === 0;
}
