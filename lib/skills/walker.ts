import type { Dirent } from 'node:fs';
import path from 'node:path';
import { selectTrustedPaths } from '@/db/queries/projects';
import { unique } from '../collections';
import type { Context } from '../context';
import { causeOf, type Notice, notice } from '../errors';
import { isInside, isSafeName, joinPath } from '../files/paths';
import { listFolder, realPathOf, statOf } from '../files/read';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';
import type { UnfollowedLink } from './links';

export const STORE_NAME = '.skill-compass';

export interface Scan {
  /** For each real main file, the paths in the project that lead to it. */
  found: Map<string, string[]>;
  /** The `.skill-compass` folders, absolute. */
  stores: Set<string>;
  /** The real folders in which a new main file could appear. */
  folders: Set<string>;
  links: UnfollowedLink[];
  problems: Notice[];
  /** Whether a real path is this project's to read. */
  covers: (real: string) => boolean;
  /** Adds those of these files, which git tracks, that lie beyond the scan's limits. */
  addTracked: (files: string[]) => void;
}

export interface Folder {
  /** The way there from the project, links unresolved. */
  via: string;
  real: string;
  depth: number;
}

/** The real path of an entry to go into, if any. */
type Enter = (entry: Dirent) => string | undefined;

export interface Walker {
  scan: Omit<Scan, 'addTracked'>;
  /** Where a path really leads, if that may be read. */
  follow: (via: string, from: string) => string | undefined;
  add: (via: string, real: string | undefined) => void;
  /** Shows `visit` at most `limit` folders, nearest first. */
  walk: (start: Omit<Folder, 'depth'>, limit: number, visit: (folder: Folder, entries: Dirent[]) => Enter) => void;
}

const NEVER_ENTERED = new Set(['node_modules', '__pycache__', '.venv', STORE_NAME]);

/** Outside the agents' folders these hold other people's code or copies of ours. What git tracks in them is still found. */
export const BUILD_FOLDERS =
  /(^|\/)(dist|build|out|target|vendor|venv|coverage|\.next|\.cache|\.tox|\.claude\/worktrees)$/;

/** A bounded look through a project that follows no link out of it. `personalPlaces` are the real paths that Personal covers. */
export function openWalker(ctx: Context, project: Project, personalPlaces: string[]): Walker {
  const ours = [...(project.personal ? personalPlaces : [project.root]), ...selectTrustedPaths(ctx.db, project.id)];
  const covers = (real: string): boolean =>
    ours.some((root) => isInside(root, real) && !real.slice(root.length).split(path.sep).includes('.git'));
  const scan: Walker['scan'] = {
    found: new Map(),
    stores: new Set(),
    folders: new Set(),
    links: [],
    problems: [],
    covers,
  };
  const list = ({ via, real }: Folder): Dirent[] => {
    try {
      return listFolder(real);
    } catch (error) {
      scan.problems.push(notice('unreadable', { path: via, cause: causeOf(error) }));
      return [];
    }
  };
  return {
    scan,
    follow(via, from) {
      const real = realPathOf(from);
      if (real && covers(real)) return real;
      if (statOf(from) && !scan.links.some((link) => link.path === via)) {
        const personal = !!real && personalPlaces.some((place) => isInside(place, real));
        scan.links.push({ path: via, target: real ?? null, personal });
      }
      return undefined;
    },
    add(via, real) {
      if (real && statOf(real)?.isFile()) scan.found.set(real, unique([...(scan.found.get(real) ?? []), via]));
    },
    walk(start, limit, visit) {
      const queue = [{ ...start, depth: 0 }];
      for (const [visited, folder] of queue.entries()) {
        if (visited === limit)
          return void scan.problems.push(notice('scan-cut-short', { path: start.via || '.', limit }));
        const entries = list(folder);
        scan.folders.add(folder.real);
        const enter = visit(folder, entries);
        if (folder.depth === LIMITS.scanDepth) continue;
        for (const entry of entries) {
          const real = !entry.isFile() && isSafeName(entry.name) && !NEVER_ENTERED.has(entry.name) && enter(entry);
          if (real) queue.push({ via: joinPath(folder.via, entry.name), real, depth: folder.depth + 1 });
        }
      }
    },
  };
}
