import type { Dirent } from 'node:fs';
import path from 'node:path';
import { selectTrustedPaths } from '@/db/queries/projects';
import { unique } from '../collections';
import type { Context } from '../context';
import { causeOf, type Notice, notice } from '../errors';
import { ancestorsOf, baseName, isInside, isSafeName, joinPath, parentOf } from '../files/paths';
import { listFolder, realPathOf, statOf } from '../files/read';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';
import { HOME_SKILL_FOLDERS, PROJECT_SKILL_FOLDERS, personalSkillFolders } from './agents';
import type { UnfollowedLink } from './links';

export const STORE_NAME = '.skill-compass';
export const SKILL_FILE = 'SKILL.md';

export interface Scan {
  /** For each real main file, the paths in the project that lead to it. */
  skills: Map<string, string[]>;
  /** The `.skill-compass` folders, absolute. */
  stores: Set<string>;
  links: UnfollowedLink[];
  problems: Notice[];
  /** Whether a real path is this project's to read. */
  covers: (real: string) => boolean;
}

interface Folder {
  /** The way there from the project, links unresolved. */
  via: string;
  real: string;
  depth: number;
}

const NEVER_ENTERED = new Set(['node_modules', '__pycache__', '.venv', STORE_NAME]);
/** Outside the agents' folders these hold other people's code or copies of ours. What git tracks in them is still found. */
const BUILD_FOLDERS = /(^|\/)(dist|build|out|target|vendor|venv|coverage|\.next|\.cache|\.tox|\.claude\/worktrees)$/;
const AGENT_FOLDER_PARENTS = new Set(PROJECT_SKILL_FOLDERS.map(parentOf));

export function isSkillFile(name: string): boolean {
  return name.toLowerCase() === 'skill.md';
}

/** Finds a project's skills on disk, within the scan limits. `addTracked` adds those that git knows to lie beyond them. */
export function scanProject(ctx: Context, project: Project): { scan: Scan; addTracked: (files: string[]) => void } {
  const personalFolders = personalSkillFolders(ctx.home);
  const ours = [...(project.personal ? personalFolders : [project.root]), ...selectTrustedPaths(ctx.db, project.id)];
  const covers = (real: string): boolean =>
    ours.some((root) => isInside(root, real) && !real.slice(root.length).split(path.sep).includes('.git'));
  const scan: Scan = { skills: new Map(), stores: new Set(), links: [], problems: [], covers };

  /** Where a path really leads, if that may be read. */
  const follow = (via: string, from: string): string | undefined => {
    const real = realPathOf(from);
    if (real && covers(real)) return real;
    if (statOf(from) && !scan.links.some((link) => link.path === via)) {
      scan.links.push({
        path: via,
        target: real ?? null,
        personal: !!real && personalFolders.some((folder) => isInside(folder, real)),
      });
    }
    return undefined;
  };

  const addSkill = (via: string, real: string | undefined): void => {
    if (real && statOf(real)?.isFile()) scan.skills.set(real, unique([...(scan.skills.get(real) ?? []), via]));
  };

  /** Notes a folder's skill and store, and returns its other entries. */
  const visit = ({ via, real }: Folder): Dirent[] => {
    let entries: Dirent[] = [];
    try {
      entries = listFolder(real);
    } catch (error) {
      scan.problems.push(notice('unreadable', { path: via, cause: causeOf(error) }));
    }
    const named = entries.filter((entry) => isSkillFile(entry.name) && !entry.isDirectory());
    const main = named.find((entry) => entry.name === SKILL_FILE) ?? named[0];
    if (main) {
      const [at, file] = [joinPath(via, main.name), path.join(real, main.name)];
      addSkill(at, main.isSymbolicLink() ? follow(at, file) : file);
    }
    if (entries.some((entry) => entry.name === STORE_NAME && entry.isDirectory()))
      scan.stores.add(path.join(real, STORE_NAME));
    return entries.filter((entry) => !entry.isFile() && isSafeName(entry.name) && !NEVER_ENTERED.has(entry.name));
  };

  const walk = (
    start: Folder,
    limit: number,
    enter: (parent: Folder, entry: Dirent, holdsSkill: boolean) => string | undefined,
  ): void => {
    const queue = [start];
    for (const [visited, folder] of queue.entries()) {
      if (visited === limit)
        return void scan.problems.push(notice('scan-cut-short', { path: start.via || '.', limit }));
      const entries = visit(folder);
      if (folder.depth === LIMITS.scanDepth) continue;
      const holdsSkill =
        entries.some((entry) => entry.isSymbolicLink()) && statOf(path.join(folder.real, SKILL_FILE)) !== undefined;
      for (const entry of entries) {
        const real = enter(folder, entry, holdsSkill);
        if (real) queue.push({ via: joinPath(folder.via, entry.name), real, depth: folder.depth + 1 });
      }
    }
  };

  const agentFolders = new Set(project.personal ? HOME_SKILL_FOLDERS : PROJECT_SKILL_FOLDERS);
  if (project.personal) {
    for (const folder of unique(HOME_SKILL_FOLDERS.flatMap(ancestorsOf))) {
      const store = path.join(realPathOf(path.join(project.root, folder)) ?? project.root, STORE_NAME);
      if (statOf(store)?.isDirectory()) scan.stores.add(store);
    }
  } else {
    walk({ via: '', real: project.root, depth: 0 }, LIMITS.scanOtherFolders, (parent, entry) => {
      const via = joinPath(parent.via, entry.name);
      if (AGENT_FOLDER_PARENTS.has(entry.name)) agentFolders.add(`${via}/skills`);
      return entry.isDirectory() && !agentFolders.has(via) && !BUILD_FOLDERS.test(via)
        ? path.join(parent.real, entry.name)
        : undefined;
    });
  }

  for (const via of agentFolders) {
    const root = follow(via, path.join(project.root, via));
    if (!root) continue;
    const linked = new Set<string>();
    walk({ via, real: root, depth: 0 }, LIMITS.scanAgentFolders, (parent, entry, holdsSkill) => {
      const child = path.join(parent.real, entry.name);
      if (entry.isDirectory()) return child;
      // A link inside a skill is one of its files, and is kept as a link.
      if (!entry.isSymbolicLink() || holdsSkill || isSkillFile(entry.name)) return undefined;
      const real = follow(joinPath(parent.via, entry.name), child);
      if (!real || linked.has(real) || isInside(real, parent.real) || isInside(real, root)) return undefined;
      linked.add(real);
      return real;
    });
  }

  const addTracked = (tracked: string[]): void => {
    const seen = new Set([...scan.skills.values()].flat().map(parentOf));
    for (const file of tracked) {
      if (!seen.has(parentOf(file)) && isSkillFile(baseName(file)))
        addSkill(file, follow(file, path.join(project.root, file)));
    }
  };
  return { scan, addTracked };
}
