import path from 'node:path';
import { compareText } from '../collections';
import { BackstepError } from '../errors';
import { isSafeName } from '../files/paths';
import { listFolder, realPathOf, statOf } from '../files/read';
import type { Project } from '../projects/project';
import { AGENTS_FOLDER, GLOBAL } from './terms';

/** Folders that lie beside the agents and are none. */
const NO_AGENT = /^([._].*|archived|versions|traces|custom|global)$/i;

function listAgents({ root }: Project): string[] {
  const folder = path.join(root, AGENTS_FOLDER);
  return listFolder(folder)
    .filter((entry) => isSafeName(entry.name) && !NO_AGENT.test(entry.name))
    .filter((entry) => entry.isDirectory() || statOf(realPathOf(path.join(folder, entry.name)) ?? '')?.isDirectory())
    .map((entry) => entry.name)
    .sort(compareText);
}

export function listScopes(project: Project): string[] {
  return [...listAgents(project), GLOBAL];
}

/** MemoryGraph keeps tags in lower case, so letter case does not tell scopes apart. */
export function findScope(project: Project, name: string): string | undefined {
  const scopes = listScopes(project);
  return scopes.includes(name) ? name : scopes.find((scope) => scope.toLowerCase() === name.trim().toLowerCase());
}

export function requireScope(project: Project, name: string): string {
  const scope = findScope(project, name);
  if (!scope) throw new BackstepError('agent-not-found', { name, scopes: listScopes(project).join(', ') });
  return scope;
}

/** Relative to the project. `global` has no folder. */
export function folderOf(scope: string): string {
  return scope === GLOBAL ? '' : `${AGENTS_FOLDER}/${scope}`;
}
