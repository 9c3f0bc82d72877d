import type { Dirent } from 'node:fs';
import path from 'node:path';
import { unique } from '../collections';
import type { Context } from '../context';
import { ancestorsOf, baseName, isInside, joinPath, parentOf, relativeTo } from '../files/paths';
import { realPathOf, statOf } from '../files/read';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';
import { HOME_SKILL_FOLDERS, PROJECT_SKILL_FOLDERS, personalSkillFolders } from './agents';
import { isSkillFile, SKILL_FILE } from './main-file';
import { PLUGIN_LIST, type Plugin } from './plugins';
import { BUILD_FOLDERS, type Folder, openWalker, type Scan, STORE_NAME } from './walker';

const AGENT_FOLDER_PARENTS = new Set(PROJECT_SKILL_FOLDERS.map(parentOf));

/** Finds a project's skills on disk, within the scan limits. Those of `plugins` count as Personal. */
export function scanSkills(ctx: Context, project: Project, plugins: Plugin[]): Scan {
  const pluginFolders = plugins.flatMap((plugin) => plugin.skillFolders);
  const { scan, follow, add, walk } = openWalker(ctx, project, [...personalSkillFolders(ctx.home), ...pluginFolders]);

  /** Notes a folder's skill and store, and tells whether it has a skill. */
  const note = ({ via, real }: Folder, entries: Dirent[]): boolean => {
    const named = entries.filter((entry) => isSkillFile(entry.name) && !entry.isDirectory());
    const main = named.find((entry) => entry.name === SKILL_FILE) ?? named[0];
    if (main) {
      const [at, file] = [joinPath(via, main.name), path.join(real, main.name)];
      add(at, main.isSymbolicLink() ? follow(at, file) : file);
    }
    if (entries.some((entry) => entry.name === STORE_NAME && entry.isDirectory()))
      scan.stores.add(path.join(real, STORE_NAME));
    return main !== undefined;
  };

  const agentFolders = new Set(
    project.personal
      ? [...HOME_SKILL_FOLDERS, ...pluginFolders.map((folder) => relativeTo(project.root, folder))]
      : PROJECT_SKILL_FOLDERS,
  );
  if (project.personal) {
    for (const folder of unique([...HOME_SKILL_FOLDERS, PLUGIN_LIST].flatMap(ancestorsOf))) {
      const real = realPathOf(path.join(project.root, folder));
      if (real) scan.folders.add(real);
      if (real && statOf(path.join(real, STORE_NAME))?.isDirectory()) scan.stores.add(path.join(real, STORE_NAME));
    }
  } else {
    walk({ via: '', real: project.root }, LIMITS.scanOtherFolders, (folder, entries) => {
      note(folder, entries);
      return (entry) => {
        const via = joinPath(folder.via, entry.name);
        if (AGENT_FOLDER_PARENTS.has(entry.name)) agentFolders.add(`${via}/skills`);
        return entry.isDirectory() && !agentFolders.has(via) && !BUILD_FOLDERS.test(via)
          ? path.join(folder.real, entry.name)
          : undefined;
      };
    });
  }

  for (const via of agentFolders) {
    const root = follow(via, path.join(project.root, via));
    if (!root) continue;
    const linked = new Set<string>();
    walk({ via, real: root }, LIMITS.scanAgentFolders, (folder, entries) => {
      const holdsSkill = note(folder, entries);
      return (entry) => {
        const child = path.join(folder.real, entry.name);
        if (entry.isDirectory()) return child;
        // A link inside a skill is one of its files, and is kept as a link.
        if (!entry.isSymbolicLink() || holdsSkill) return undefined;
        const real = follow(joinPath(folder.via, entry.name), child);
        if (!real || linked.has(real) || isInside(real, folder.real) || isInside(real, root)) return undefined;
        linked.add(real);
        return real;
      };
    });
  }

  const addTracked = (tracked: string[]): void => {
    const seen = new Set([...scan.found.values()].flat().map(parentOf));
    for (const file of tracked) {
      if (!seen.has(parentOf(file)) && isSkillFile(baseName(file)))
        add(file, follow(file, path.join(project.root, file)));
    }
  };
  return { ...scan, addTracked };
}
