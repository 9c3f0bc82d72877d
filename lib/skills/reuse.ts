import type { Db } from '@/db/open';
import { selectWriteCount } from '@/db/queries/pulse';
import type { Context } from '../context';
import { notingPaths } from '../files/read';
import { stampOfAll } from '../files/remembered';
import type { Project } from '../projects/project';
import type { Catalog } from './skill';

/** A file that changed during a quicker reading is still too new to have a stamp. */
const LONGEST_READING_MS = 1500;
/** While a project is being written to, stamping it is wasted work. */
const PAUSE_MS = 2000;

interface Known {
  writes: string;
  paths: string[];
  stamp: string;
  catalog: Catalog;
}

const known = new WeakMap<Db, Map<string, Known>>();
const pausedUntil = new Map<string, number>();

/**
 * The catalogue that `read` gave last time, while the database and every path that it looked at are unchanged.
 * Callers share it, so none may change it. A command reads once, and keeps nothing.
 */
export async function reusing(ctx: Context, project: Project, read: () => Promise<Catalog>): Promise<Catalog> {
  if (ctx.channel !== 'browser' || Date.now() < (pausedUntil.get(project.root) ?? 0)) return read();
  const ofDatabase = known.get(ctx.db) ?? new Map<string, Known>();
  known.set(ctx.db, ofDatabase);
  const [last, writes, started] = [ofDatabase.get(project.id), selectWriteCount(ctx.db), Date.now()];
  if (last?.writes === writes && last.stamp === stampOfAll(last.paths)) return last.catalog;
  const { result: catalog, paths } = await notingPaths(read);
  // A problem may pass with no file changing.
  const stamp = catalog.problems.length === 0 && stampOfAll(paths);
  if (stamp && Date.now() - started < LONGEST_READING_MS) ofDatabase.set(project.id, { writes, paths, stamp, catalog });
  else {
    ofDatabase.delete(project.id);
    pausedUntil.set(project.root, Date.now() + PAUSE_MS);
  }
  return catalog;
}
