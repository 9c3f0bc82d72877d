import type { SavedVersion } from '@/db/queries/saved-versions';
import { digestOf, type Tree } from './tree';
import type { Scope, Version, Versioned, VersionFacts } from './version';

export function editId(tree: Tree): string {
  return `edit:${digestOf(tree).slice(0, 7)}`;
}

/** A version for Backstep's own store. Its contents must be saved first. */
export function toSaved(
  subjectId: string,
  name: string,
  scope: Scope,
  tree: Tree,
  time: number,
  facts: VersionFacts,
): SavedVersion {
  return { subjectId, name, digest: digestOf(tree), scope, tree: tree.map(({ oid: _, ...file }) => file), time, facts };
}

/** The main file is given today's name, so that restoring a version saved as `skill.md` makes no second file. */
export function fromSaved(saved: SavedVersion, { entry, alone }: Versioned): Version {
  const renames = !saved.tree.some((file) => file.name === entry);
  const tree = saved.tree.map((file) =>
    renames && (alone || file.name.toLowerCase() === entry.toLowerCase()) ? { ...file, name: entry } : file,
  );
  const source = saved.name.startsWith('edit:') ? 'edit' : 'manifest';
  return { id: saved.name, source, time: saved.time, scope: saved.scope, tree, facts: saved.facts };
}
