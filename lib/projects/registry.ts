import path from 'node:path';
import { type ProjectRow, selectProjects, upsertProject } from '@/db/queries/projects';
import { only } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { sha256 } from '../files/hash';
import { inodeOf, realPathOf, statOf } from '../files/read';
import { firstCommit } from '../git/repo';
import { PERSONAL_ID, type Project } from './project';
import { permits, requireRole } from './roles';

function toProject(ctx: Context, { id, root }: Pick<ProjectRow, 'id' | 'root'>): Project {
  const personal = id === PERSONAL_ID;
  return { id, name: personal ? PERSONAL_ID : path.basename(root) || root, root: personal ? ctx.home : root, personal };
}

function visibleRows(ctx: Context): ProjectRow[] {
  return selectProjects(ctx.db).filter(({ id, removed }) => !removed && permits(ctx, id, 'auditor'));
}

export function personalProject(ctx: Context): Project {
  requireRole(ctx, PERSONAL_ID, 'server');
  return toProject(ctx, { id: PERSONAL_ID, root: ctx.home });
}

/** By name, with Personal last. */
export function listProjects(ctx: Context): Project[] {
  const projects = visibleRows(ctx).map((row) => toProject(ctx, row));
  return projects.sort((a, b) => Number(a.personal) - Number(b.personal) || a.name.localeCompare(b.name));
}

export function findProject(ctx: Context, id: string): Project | undefined {
  const row = visibleRows(ctx).find((each) => each.id === id);
  return row && toProject(ctx, row);
}

export function requireProject(ctx: Context, id: string): Project {
  const project = findProject(ctx, id);
  if (!project) throw new BackstepError('project-not-found');
  return project;
}

export function isMissing(project: Pick<Project, 'root'>): boolean {
  return !statOf(project.root)?.isDirectory();
}

export function requireFolder(ctx: Context, folder: string): string {
  const expanded = folder.replace(/^~(?=$|[/\\])/, () => ctx.home);
  if (!path.isAbsolute(expanded) || expanded.includes('\0'))
    throw new BackstepError('path-not-absolute', { path: folder });
  const root = realPathOf(expanded);
  if (!root || isMissing({ root })) throw new BackstepError('not-a-folder', { path: folder });
  return root;
}

/** Registers a folder, or finds it: a project that was removed, or has moved here, comes back with its history. */
export async function addProject(ctx: Context, folder: string): Promise<Project> {
  const root = requireFolder(ctx, folder);
  if (root === ctx.home) return personalProject(ctx);
  const rows = selectProjects(ctx.db).filter((row) => row.id !== PERSONAL_ID);
  const known = rows.find((row) => row.root === root);
  // A repository that had no commit when it was added gets its mark later.
  if (known && !known.removed && (known.firstCommit || !statOf(path.join(root, '.git')))) return toProject(ctx, known);

  const marks = await marksOf(ctx, root);
  const gone = rows.filter(isMissing);
  const moved =
    only(gone.filter((row) => row.inode && row.inode === marks.inode)) ??
    only(gone.filter((row) => row.firstCommit && row.firstCommit === marks.firstCommit));
  const row = { id: (known ?? moved)?.id ?? newId(root, rows), root, ...marks, removed: false };
  upsertProject(ctx.db, row);
  return toProject(ctx, row);
}

/** Points a project whose folder is gone at where it is now. */
export async function relinkProject(ctx: Context, id: string, folder: string): Promise<Project> {
  const root = requireFolder(ctx, folder);
  if (!isMissing(requireProject(ctx, id))) throw new BackstepError('project-not-missing');
  if (root === ctx.home || listProjects(ctx).some((project) => project.root === root))
    throw new BackstepError('project-exists', { path: root });
  const row = { id, root, ...(await marksOf(ctx, root)), removed: false };
  upsertProject(ctx.db, row);
  return toProject(ctx, row);
}

/** Hides a project. Its files, history and audit chain all stay. */
export function removeProject(ctx: Context, id: string): void {
  const row = selectProjects(ctx.db).find((each) => each.id === id && id !== PERSONAL_ID);
  if (!row) throw new BackstepError('project-not-found');
  upsertProject(ctx.db, { ...row, removed: true });
}

async function marksOf(ctx: Context, root: string): Promise<Pick<ProjectRow, 'inode' | 'firstCommit'>> {
  const stat = statOf(root);
  const isRepository = statOf(path.join(root, '.git')) !== undefined;
  return {
    inode: stat ? inodeOf(stat) : null,
    firstCommit: isRepository ? await firstCommit(ctx, root).catch(() => null) : null,
  };
}

/** Derived from the path, so that a project added to a wiped database still meets its old audit anchor. */
function newId(seed: string, rows: ProjectRow[]): string {
  const id = sha256(seed).slice(0, 10);
  return rows.some((row) => row.id === id) ? newId(id, rows) : id;
}
