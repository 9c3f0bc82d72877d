import type { Context } from '../context';
import type { Project } from '../projects/project';
import { personalSkillFolders } from './agents';
import { readCatalog } from './catalog';
import { readInstructions } from './instructions/catalog';
import { personalInstructionPlaces } from './instructions/scan';
import { readPlugins } from './plugins';
import type { Catalog, Kind } from './skill';

const KINDS: Kind[] = ['skill', 'file'];

export function catalogOf(ctx: Context, project: Project, kind: Kind): Promise<Catalog> {
  return kind === 'skill' ? readCatalog(ctx, project) : readInstructions(ctx, project);
}

export function readCatalogs(ctx: Context, project: Project): Promise<Catalog[]> {
  return Promise.all(KINDS.map((kind) => catalogOf(ctx, project, kind)));
}

/** The real paths that Personal covers. */
export function personalPlaces(home: string): string[] {
  const plugins = readPlugins(home).plugins.flatMap((plugin) => plugin.skillFolders);
  return [...personalSkillFolders(home), ...personalInstructionPlaces(home), ...plugins];
}
