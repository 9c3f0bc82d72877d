import path from 'node:path';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { ancestorsOf, isUnder, joinPath } from '../../files/paths';
import { hasRealParents, statOf } from '../../files/read';
import { decodeText } from '../../files/text';
import { loadBytes } from '../../history/contents';
import type { Live } from '../../history/live';
import { linkedPaths } from '../../history/references';
import { fileIn, type Tree, type TreeChange } from '../../history/tree';
import { type Check, check } from '../../operations/plan';
import { summarise } from '../frontmatter';
import type { SkillHistory } from '../history';
import { placeOf } from '../skill';

/** A new file needs its place free: of a folder with something that stays, and of a file or link where its folder goes. */
export function collisionChecks({ skill, live }: SkillHistory, result: Tree, changes: TreeChange[]): Check[] {
  if (!hasRealParents(path.join(skill.folder, skill.entry)))
    return [check('blocking', 'in-the-way', { path: skill.path })];
  const removed = new Set(changes.filter((change) => !change.after).map((change) => change.name));
  const staying = [...result.map((file) => file.name), ...live.leftAlone];
  const obstacleTo = (name: string): string | undefined => {
    for (const above of ancestorsOf(name).reverse().slice(1)) {
      if (removed.has(above)) return undefined;
      if (statOf(path.join(skill.folder, above))?.isDirectory() === false) return above;
    }
    const there = statOf(path.join(skill.folder, name));
    if (!there) return undefined;
    if (there.isFile() && !skill.shared && !wasSeen(live, name))
      throw new BackstepError('stale', { path: joinPath(skill.path, name) });
    return there.isDirectory() && !skill.shared
      ? staying.find((other) => other !== name && isUnder(name, other))
      : name;
  };
  const obstacles = changes.flatMap((change) => (change.before ? [] : (obstacleTo(change.name) ?? [])));
  return [...new Set(obstacles)].map((name) => check('blocking', 'in-the-way', { path: name }));
}

/** Whether the path was there when the folder was read, in any spelling that a file system may take for the same. */
function wasSeen({ tree, leftAlone }: Live, name: string): boolean {
  const folded = (each: string): string => each.normalize().toLowerCase().replace(/\/$/, '');
  return [...tree.map((file) => file.name), ...leftAlone].some((each) => isUnder(folded(each), folded(name)));
}

export function deadLinkChecks(ctx: Context, { skill, live }: SkillHistory, result: Tree): Check[] {
  const entry = fileIn(result, skill.entry);
  if (!entry) return [];
  const placesOf = (tree: Tree): Set<string> => new Set(tree.flatMap((file) => [file.name, ...ancestorsOf(file.name)]));
  const [after, before] = [placesOf(result), placesOf(live.tree)];
  const leadsSomewhere = (name: string): boolean =>
    after.has(name) || (!before.has(name) && statOf(path.join(skill.folder, name)) !== undefined);
  const dead = linkedPaths(decodeText(loadBytes(ctx, entry.hash))).filter((name) => !leadsSomewhere(name));
  return dead.length > 0
    ? [check('warning', 'dead-links', { count: dead.length, paths: dead.slice(0, 20).join(', ') })]
    : [];
}

/** A skill that has been renamed gets its old text, and so its old name, in its new folder. */
export function renameChecks(ctx: Context, { skill, catalog }: SkillHistory, result: Tree): Check[] {
  const entry = fileIn(result, skill.entry);
  const today = skill.summary?.name;
  const name = entry && today && summarise(loadBytes(ctx, entry.hash)).name;
  if (!name || name === today || name === skill.name) return [];
  const params = { name, folder: skill.name };
  const holder = catalog.skills.find(
    (other) => other.id !== skill.id && other.modifiedAt !== null && [other.name, other.summary?.name].includes(name),
  );
  return [
    holder
      ? check('warning', 'name-taken', { ...params, path: placeOf(holder) || '.' })
      : check('warning', 'name-apart', params),
  ];
}
