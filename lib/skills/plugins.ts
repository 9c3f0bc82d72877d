import path from 'node:path';
import { isRecord, unique } from '../collections';
import { causeOf, type Notice, notice } from '../errors';
import { readJson, tooLargeNotice, valueAt } from '../files/json';
import { isInside, relativeTo } from '../files/paths';
import { realPathOf, statOf } from '../files/read';
import { SKILL_FILE } from './main-file';

export const PLUGIN_LIST = '.claude/plugins/installed_plugins.json';

/** One install of a Claude Code plugin. An update puts it in another folder. */
export interface Plugin {
  /** `name@marketplace`. */
  name: string;
  /** Tells this install from the plugin's others, through its updates. */
  key: string;
  /** Real, as are the folders of skills in it. */
  root: string;
  skillFolders: string[];
}

/** The list has one install for each plugin in its version 1, and several in version 2. */
export function readPlugins(home: string): { plugins: Plugin[]; problems: Notice[] } {
  try {
    const json = readJson(path.join(home, PLUGIN_LIST));
    const listed = valueAt(json?.value, ['plugins']);
    if (!isRecord(listed))
      return { plugins: [], problems: json ? [notice('list-missing', { path: PLUGIN_LIST, key: 'plugins' })] : [] };
    const plugins = Object.entries(listed).flatMap(([name, installs]) =>
      [installs].flat().flatMap((install): Plugin[] => {
        const [folder, project = ''] = ['installPath', 'projectPath'].map((key) => valueAt(install, [key]));
        const root =
          typeof folder === 'string' && !folder.includes('\0') && path.isAbsolute(folder) && realPathOf(folder);
        return root ? [{ name, key: `${name} ${project}`, root, skillFolders: skillFoldersOf(root) }] : [];
      }),
    );
    return { plugins, problems: [] };
  } catch (error) {
    const problem =
      tooLargeNotice(error, PLUGIN_LIST) ?? notice('unreadable', { path: PLUGIN_LIST, cause: causeOf(error) });
    return { plugins: [], problems: [problem] };
  }
}

/** The plugin that holds a file, and a name for the file that its updates do not change. */
export function placeInPlugin(plugins: Plugin[], file: string): { plugin: string; alias: string } | undefined {
  const plugin = plugins.find(({ root }) => isInside(root, file));
  return plugin && { plugin: plugin.name, alias: `plugin:${plugin.key}:${relativeTo(plugin.root, file)}` };
}

/** A plugin is a stranger's code, so no path in it may lead out of it. */
function skillFoldersOf(root: string): string[] {
  const named = ['skills', ...declaredIn(root), ...(statOf(path.join(root, SKILL_FILE)) ? ['.'] : [])];
  const folders = named.flatMap((name) => realPathOf(path.resolve(root, name)) ?? []);
  return unique(folders.filter((folder) => isInside(root, folder)));
}

function declaredIn(root: string): string[] {
  try {
    const declared = valueAt(readJson(path.join(root, '.claude-plugin/plugin.json'))?.value, ['skills']);
    return [declared].flat().filter((name): name is string => typeof name === 'string' && !name.includes('\0'));
  } catch {
    // Claude Code reports a broken manifest itself, and the usual folder is still worth a history.
    return [];
  }
}
