import path from 'node:path';
import { selectLatestCapture } from '@/db/queries/captures';
import { selectSavedVersions } from '@/db/queries/saved-versions';
import { upsertSkills } from '@/db/queries/skills';
import type { Context } from '../context';
import { BackstepError, notice } from '../errors';
import { ancestorsOf, baseName, parentOf, stripFolder } from '../files/paths';
import { settle } from '../operations/recover';
import type { Project } from '../projects/project';
import { isMissing } from '../projects/registry';
import { personalSkillFolders } from './agents';
import { type Identified, identify, newRow } from './identity';
import { isSkillFile, SKILL_FILE } from './main-file';
import { assignManifests, restorePlaceOf } from './manifest/owners';
import { readManifests } from './manifest/read';
import { placeInPlugin, readPlugins } from './plugins';
import { reusing } from './reuse';
import { scanSkills } from './scan';
import { gatherSightings, keyOf, type Sightings } from './sightings';
import type { Catalog, Skill } from './skill';

/** Every skill of a project as it is now, with the deleted ones that something still remembers. It writes nothing there. */
export async function readCatalog(ctx: Context, project: Project): Promise<Catalog> {
  requirePresent(ctx, project);
  // A problem may pass with no file changing.
  const isWhole = ({ problems }: Catalog): boolean => problems.length === 0;
  return reusing(ctx, `catalog ${project.id}`, () => readAfresh(ctx, project), isWhole);
}

async function readAfresh(ctx: Context, project: Project): Promise<Catalog> {
  const installed = project.personal ? readPlugins(ctx.home) : { plugins: [], problems: [] };
  const { scan, sightings, problems, historyOf } = await gatherSightings(ctx, project, {
    pathspecs: [':(glob,icase)**/skill.md'],
    isMain: (file) => isSkillFile(baseName(file)),
    alone: false,
    personalPlaces: personalSkillFolders(ctx.home),
    scan: () => scanSkills(ctx, project, installed.plugins),
  });
  problems.push(...installed.problems);
  const placeOf = (file: string): ReturnType<typeof placeInPlugin> =>
    placeInPlugin(installed.plugins, path.resolve(project.root, file));
  const identified = identify(
    ctx,
    project,
    'skill',
    sightings.map((each) => ({ ...each, alias: placeOf(each.file)?.alias })),
  );
  const alive = identified.filter(({ stat }) => stat).map(({ row }) => parentOf(row.file));
  const below = Map.groupBy(
    alive.flatMap((folder) => (folder ? ancestorsOf(folder).map((above) => ({ above, folder })) : [])),
    ({ above }) => above,
  );
  const toSkill = (each: Identified): Skill => ({
    ...describe(project, each, historyOf, below.get(parentOf(each.row.file))?.map(({ folder }) => folder) ?? []),
    plugin: placeOf(each.row.file)?.plugin ?? null,
  });
  const skills = identified.map(toSkill);

  const ownerless = assignManifests(
    ctx,
    project,
    skills,
    [...scan.stores].flatMap((store) => readManifests(project, store)),
  );
  const ids = new Set(skills.map((skill) => skill.id));
  for (const manifest of ownerless) {
    const file = manifest.problem ? null : restorePlaceOf(project, manifest, scan.covers);
    const taken = skills.find((skill) => keyOf(skill.file) === file);
    if (!file || taken?.modifiedAt)
      problems.push(manifest.problem ?? notice('manifest-ownerless', { path: manifest.folder }));
    else if (taken) taken.manifests.push(manifest);
    else {
      const row = newRow(project, 'skill', file, ids);
      upsertSkills(ctx.db, [row]);
      skills.push({ ...toSkill({ row, via: [file], stat: undefined }), manifests: [manifest] });
    }
  }
  const listed = skills.filter((skill) => isRemembered(ctx, skill));
  return { project, skills: listed, folders: scan.folders, links: scan.links, problems };
}

export function requirePresent(ctx: Context, project: Project): void {
  if (isMissing(project)) throw new BackstepError('project-missing', { path: project.root });
  settle(ctx);
}

/** Whether it is there, or something holds a version of it. */
export function isRemembered(ctx: Context, skill: Skill): boolean {
  return (
    skill.modifiedAt !== null ||
    !!skill.git?.lineage ||
    skill.manifests.length > 0 ||
    selectLatestCapture(ctx.db, skill.id) !== undefined ||
    selectSavedVersions(ctx.db, skill.id).length > 0
  );
}

function describe(
  project: Project,
  { row, via, stat }: Identified,
  historyOf: Sightings['historyOf'],
  skillsBelow: string[],
): Omit<Skill, 'plugin'> {
  const [folder, entry] = [parentOf(row.file), baseName(row.file)];
  const absolute = path.resolve(project.root, folder);
  // SKILL.md may be a link to a file of another name, in its own folder or in one that is not a skill's at all.
  const borrowed = !isSkillFile(entry) && !via.some((each) => each !== row.file && parentOf(each) === folder);
  const spelled = baseName(via[0] ?? entry);
  return {
    kind: 'skill',
    id: row.id,
    name: (borrowed && baseName(parentOf(via[0] ?? ''))) || path.basename(absolute),
    folder: absolute,
    entry,
    shared: folder === '' || borrowed || skillsBelow.length > 0,
    nested: skillsBelow.map((each) => stripFolder(folder, each)),
    path: folder,
    file: row.file,
    formerFiles: row.formerFiles,
    via,
    modifiedAt: stat?.mtimeMs ?? null,
    summary: row.summary,
    findings: stat
      ? [
          ...(row.summary?.findings ?? []),
          ...(spelled === SKILL_FILE ? [] : [notice('file-name-case', { name: spelled })]),
        ]
      : [],
    git: historyOf([row.file, ...row.formerFiles]),
    manifests: [],
    disputed: [],
  };
}
