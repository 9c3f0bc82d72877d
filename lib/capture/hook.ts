import path from 'node:path';
import { whyNoRepository } from '../checkpoints/repository';
import { saveWorkTree } from '../checkpoints/saved-work-trees';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { isInside } from '../files/paths';
import { nearestExistingFolder, realPathOf } from '../files/read';
import { projectAround } from '../projects/locate';
import type { Project } from '../projects/project';
import { personalProject } from '../projects/registry';
import { personalPlaces, readCatalogs } from '../skills/catalogs';
import { capture } from './capture';
import type { HookEvent } from './hook-event';
import { keepWithinSize } from './retention';

/** Saves what an agent is about to change, or has changed, with no server running. */
export async function handleHook(ctx: Context, event: HookEvent): Promise<void> {
  const places = personalPlaces(ctx.home);
  if (event.moment === 'prompt') {
    const project = await projectAround(ctx, event.cwd, places);
    const projects = project.personal ? [project] : [project, personalProject(ctx)];
    // The last turn's edits through the shell are caught here, in ignored folders too.
    const [unsaved] = await Promise.all([
      whyNoRepository(project) ? null : saveWorkTree(ctx, project),
      ...projects.map((each) => catchUp(ctx, each)),
    ]);
    await keepWithinSize(ctx);
    if (unsaved) throw new BackstepError(unsaved.code, unsaved.params);
    return;
  }
  const file = realPathOf(event.file);
  if (!file) return;
  const project = await projectOf(ctx, file, realPathOf(event.cwd), places);
  const skills = (await readCatalogs(ctx, project)).flatMap((catalog) => catalog.skills);
  const holders = skills.filter((skill) =>
    isInside(skill.alone ? path.join(skill.folder, skill.entry) : skill.folder, file),
  );
  await capture(ctx, project, holders, event.moment === 'after' ? 'agent' : 'catch-up');
}

async function projectOf(ctx: Context, file: string, cwd: string | undefined, places: string[]): Promise<Project> {
  if (places.some((place) => isInside(place, file))) return personalProject(ctx);
  const working = cwd && cwd !== ctx.home && isInside(cwd, file);
  return projectAround(ctx, working ? cwd : nearestExistingFolder(file), places);
}

async function catchUp(ctx: Context, project: Project): Promise<void> {
  await capture(
    ctx,
    project,
    (await readCatalogs(ctx, project)).flatMap((catalog) => catalog.skills),
    'catch-up',
  );
}
