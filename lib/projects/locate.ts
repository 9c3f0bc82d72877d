import path from 'node:path';
import type { Context } from '../context';
import { isInside } from '../files/paths';
import { statOf } from '../files/read';
import type { Project } from './project';
import { addProject, listProjects, personalProject, requireFolder } from './registry';

/**
 * The project that a command run in `folder` is about: the nearest registered project or repository around it, else the
 * nearest folder with agent files, else the folder itself. `personalFolders` are the parts of home that are "Personal".
 */
export function projectAround(ctx: Context, folder: string, personalFolders: string[]): Promise<Project> {
  const start = requireFolder(ctx, folder);
  if (personalFolders.some((each) => isInside(each, start))) return Promise.resolve(personalProject(ctx));
  const candidates: string[] = [];
  for (let at = start; at !== ctx.home && at !== path.dirname(at); at = path.dirname(at)) candidates.push(at);
  const registered = new Set(listProjects(ctx).map((project) => project.root));
  const holds = (at: string, ...names: string[]): boolean => names.some((name) => statOf(path.join(at, name)));
  const root =
    candidates.find((at) => holds(at, '.git') || registered.has(at)) ??
    candidates.find((at) => holds(at, '.skill-compass', '.claude', '.agents'));
  return addProject(ctx, root ?? start);
}
