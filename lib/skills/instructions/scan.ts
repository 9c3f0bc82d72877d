import path from 'node:path';
import { unique } from '../../collections';
import type { Context } from '../../context';
import { ancestorsOf, isInside, joinPath } from '../../files/paths';
import { realPathOf, statOf } from '../../files/read';
import { LIMITS } from '../../limits';
import type { Project } from '../../projects/project';
import { isSkillFile, SKILL_FILE } from '../main-file';
import { BUILD_FOLDERS, openWalker, type Scan } from '../walker';
import { HOME_FILES, HOME_FOLDERS, isInstructionFile, isInstructionFolder } from './places';

/** The real paths of the instruction files and folders under `home`. */
export function personalInstructionPlaces(home: string): string[] {
  return [...HOME_FOLDERS, ...HOME_FILES]
    .map((place) => path.join(home, place))
    .map((place) => realPathOf(place) ?? place);
}

/** Finds a project's instruction files on disk. One inside a skill's folder is part of that skill's history instead. */
export function scanInstructions(ctx: Context, project: Project): Scan {
  const { scan, follow, add, walk } = openWalker(ctx, project, personalInstructionPlaces(ctx.home));
  const addFile = (via: string, file: string): void => {
    const real = follow(via, file);
    // A link must not turn a file of secrets into one that is saved and shown.
    if (!path.basename(real ?? '').startsWith('.env')) add(via, real);
  };
  const linked = new Set<string>();
  const search = (start: string, root: string | undefined): void => {
    if (!root) return;
    walk({ via: start, real: root }, LIMITS.scanOtherFolders, (folder, entries) => {
      if (folder.depth > 0 && entries.some(({ name }) => isSkillFile(name))) return () => undefined;
      for (const entry of entries) {
        const via = joinPath(folder.via, entry.name);
        if (!entry.isDirectory() && isInstructionFile(project.root, via))
          addFile(via, path.join(folder.real, entry.name));
      }
      return (entry) => {
        const [via, child] = [joinPath(folder.via, entry.name), path.join(folder.real, entry.name)];
        const within = isInstructionFolder(via);
        if (entry.isDirectory()) return within || !BUILD_FOLDERS.test(via) ? child : undefined;
        const real =
          (within || ['.claude', '.cursor'].includes(entry.name)) && !isInstructionFile(project.root, via)
            ? follow(via, child)
            : undefined;
        if (!real || linked.has(real) || isInside(real, folder.real)) return undefined;
        linked.add(real);
        return real;
      };
    });
  };

  if (project.personal) {
    for (const file of HOME_FILES) addFile(file, path.join(project.root, file));
    for (const folder of HOME_FOLDERS) search(folder, follow(folder, path.join(project.root, folder)));
    for (const folder of unique([...HOME_FILES, ...HOME_FOLDERS].flatMap(ancestorsOf)))
      scan.folders.add(realPathOf(path.join(project.root, folder)) ?? project.root);
  } else search('', project.root);

  const addTracked = (tracked: string[]): void => {
    const seen = new Set([...scan.found.values()].flat());
    const inSkill = (file: string): boolean =>
      ancestorsOf(file).some((folder) => folder && statOf(path.join(project.root, folder, SKILL_FILE)));
    for (const file of tracked)
      if (!seen.has(file) && isInstructionFile(project.root, file) && !inSkill(file))
        addFile(file, path.join(project.root, file));
  };
  return { ...scan, addTracked };
}
