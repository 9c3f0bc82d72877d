import path from 'node:path';
import type { Context } from '../../context';
import { baseName, parentOf } from '../../files/paths';
import type { Project } from '../../projects/project';
import { isRemembered, requirePresent } from '../catalog';
import { identify } from '../identity';
import { type Family, gatherSightings } from '../sightings';
import type { Catalog, Skill } from '../skill';
import { INSTRUCTION_PATHSPECS, isInstructionFile } from './places';
import { personalInstructionPlaces, scanInstructions } from './scan';

/** A project's instruction files. Each is treated as a skill of one file that has no manifest, and so shares a skill's code. */
export async function readInstructions(ctx: Context, project: Project): Promise<Catalog> {
  requirePresent(ctx, project);
  const family: Family = {
    pathspecs: INSTRUCTION_PATHSPECS,
    isMain: (file) => isInstructionFile(project.root, file),
    alone: true,
    personalPlaces: personalInstructionPlaces(ctx.home),
    scan: () => scanInstructions(ctx, project),
  };
  const { scan, sightings, problems, historyOf } = await gatherSightings(ctx, project, family);
  const files = identify(ctx, project, 'file', sightings).map(({ row, via, stat }): Skill => {
    const folder = parentOf(row.file);
    return {
      kind: 'file',
      id: row.id,
      name: via.includes(row.file) ? row.file : (via[0] ?? row.file),
      folder: path.resolve(project.root, folder),
      entry: baseName(row.file),
      shared: true,
      alone: true,
      nested: [],
      path: folder,
      file: row.file,
      formerFiles: row.formerFiles,
      via,
      plugin: null,
      modifiedAt: stat?.mtimeMs ?? null,
      summary: row.summary,
      findings: [],
      git: historyOf([row.file, ...row.formerFiles], via),
      manifests: [],
      disputed: [],
    };
  });
  // A file that has become a link goes on in the history of the file that it leads to.
  const links = new Set(files.flatMap(({ via, file }) => via.filter((each) => each !== file)));
  const skills = files.filter((each) => isRemembered(ctx, each) && !(each.modifiedAt === null && links.has(each.file)));
  return { project, skills, folders: scan.folders, links: scan.links, problems };
}
