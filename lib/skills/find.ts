import path from 'node:path';
import { insertTrustedPath } from '@/db/queries/projects';
import { selectSkill } from '@/db/queries/skills';
import { only } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { baseName, parentOf } from '../files/paths';
import { realPathOf } from '../files/read';
import type { Project } from '../projects/project';
import { personalProject } from '../projects/registry';
import { reachesServer } from '../projects/roles';
import { catalogOf, readCatalogs } from './catalogs';
import { readHistory, type SkillHistory } from './history';
import { type Catalog, type Kind, placeOf, type Skill } from './skill';

export async function historyById(ctx: Context, project: Project, id: string): Promise<SkillHistory> {
  const catalog = await catalogOf(ctx, project, selectSkill(ctx.db, id)?.kind ?? 'skill');
  const skill = catalog.skills.find((each) => each.id === id);
  if (!skill) throw new BackstepError('skill-not-found', { name: id });
  return readHistory(ctx, catalog, skill);
}

/**
 * `name` is a folder name, a declared name, a manifest's name, or a path from `cwd` or from the project.
 * Where the project has no such skill, Personal is asked.
 */
export async function historyByName(
  ctx: Context,
  project: Project,
  name: string,
  cwd: string,
  kind: Kind = 'skill',
): Promise<SkillHistory> {
  const catalog = await catalogOf(ctx, project, kind);
  const skill = matchSkill(catalog, name, cwd);
  if (skill) return readHistory(ctx, catalog, skill);
  const link = catalog.links.find((each) => isLinkNamed(each.path, name));
  if (link?.target && !link.personal) throw new BackstepError('link-outside', { path: link.path, target: link.target });
  if (project.personal || !reachesServer(ctx))
    throw new BackstepError(kind === 'skill' ? 'skill-not-found' : 'instructions-not-found', { name });
  return historyByName(ctx, personalProject(ctx), link?.target ?? name, cwd, kind);
}

function isLinkNamed(link: string, name: string): boolean {
  return [link, baseName(link)].some((each) => each.normalize() === name.normalize());
}

export function matchSkill({ project, skills }: Catalog, name: string, cwd: string): Skill | undefined {
  const placesOf = (spelling: string): string[] =>
    [cwd, project.root].map((from) => path.resolve(from, spelling)).map((place) => realPathOf(place) ?? place);
  const pathsOf = (skill: Skill): string[] => [
    ...(skill.alone ? [] : [skill.folder]),
    path.join(skill.folder, skill.entry),
  ];
  const places = placesOf(name);
  const atPath = (skill: Skill): boolean => pathsOf(skill).some((each) => places.includes(each));
  const namesOf = (skill: Skill): (string | null | undefined)[] => [
    skill.id,
    skill.name,
    skill.summary?.name,
    ...skill.via.flatMap((file) => (skill.alone ? [file, baseName(file)] : baseName(parentOf(file)))),
    ...skill.manifests.flatMap((manifest) => [manifest.name, manifest.skillName]),
  ];
  const named = (skill: Skill): boolean => namesOf(skill).includes(name);
  // A keyboard gives “é” as one character, and some file systems save it as two.
  const composed = name.normalize();
  const placesAlike = [composed, name.normalize('NFD')].flatMap(placesOf).map((place) => place.normalize());
  const atPathAlike = (skill: Skill): boolean => pathsOf(skill).some((each) => placesAlike.includes(each.normalize()));
  const namedAlike = (skill: Skill): boolean => namesOf(skill).some((each) => each?.normalize() === composed);
  const namedLoosely = (skill: Skill): boolean =>
    namesOf(skill).some((each) => each?.normalize().toLowerCase() === composed.toLowerCase());
  // A skill's bare name is a name before it is a path, so that a folder nearby cannot settle which namesake was meant.
  for (const test of /[/\\]/.test(name) || skills[0]?.alone
    ? [atPath, named, atPathAlike, namedAlike, namedLoosely]
    : [named, namedAlike, atPath, atPathAlike, namedLoosely]) {
    const found = skills.filter(test);
    const alive = found.filter((skill) => skill.modifiedAt !== null);
    const candidates = alive.length > 0 ? alive : found;
    if (candidates.length > 1)
      throw new BackstepError('skill-ambiguous', {
        name,
        paths: candidates
          .map(placeOf)
          .map((place) => (place.includes('/') ? place : `./${place}`))
          .join(', '),
      });
    if (candidates.length === 1) return only(candidates);
  }
  return undefined;
}

export interface OutsideLink {
  project: Project;
  path: string;
  target: string;
}

/** The link of this path or name that leads out of one of the projects. */
export async function findLink(ctx: Context, projects: Project[], name: string): Promise<OutsideLink> {
  for (const project of projects) {
    const links = (await readCatalogs(ctx, project)).flatMap((catalog) => catalog.links);
    const link = only(links.filter((each) => !each.personal && isLinkNamed(each.path, name)));
    if (link?.target) return { project, path: link.path, target: link.target };
  }
  throw new BackstepError('link-not-found', { path: name });
}

/** Records the user's consent. It holds for the place that they were shown, not for wherever the link leads later. */
export function followLink(ctx: Context, { project, target }: OutsideLink): void {
  insertTrustedPath(ctx.db, project.id, target);
}
