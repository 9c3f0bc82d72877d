import { type FSWatcher, watch } from 'node:fs';
import path from 'node:path';
import { errnoOf } from '../errors';

export interface FolderWatch {
  /** Watches exactly these folders from now on, and tells whether the system allowed them all. */
  set: (folders: Set<string>) => { complete: boolean; added: string[] };
  has: (folder: string) => boolean;
}

const isOverLimit = (error: unknown): boolean => ['ENOSPC', 'EMFILE'].includes(errnoOf(error) ?? '');

/** One watch for each folder and none for what is below it, so that a large `node_modules` costs nothing. */
export function watchFolders(onChange: (file: string) => void): FolderWatch {
  const watchers = new Map<string, FSWatcher>();
  let refused = false;
  const drop = (folder: string): void => {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  };
  const start = (folder: string): FSWatcher =>
    watch(folder, { persistent: false }, (event, name) => {
      const file = path.join(folder, name ?? '');
      onChange(file);
      // A watch follows the folder that was there, and not the one that takes its name.
      if (event === 'rename' && watchers.has(file))
        for (const each of watchers.keys()) if (each === file || each.startsWith(file + path.sep)) drop(each);
    }).on('error', (error) => {
      // macOS grants a watch at once, and says only afterwards that there are too many.
      refused ||= isOverLimit(error);
      onChange(folder);
      drop(folder);
    });
  return {
    has: (folder) => watchers.has(folder),
    set(folders) {
      for (const folder of watchers.keys()) if (!folders.has(folder)) drop(folder);
      const added: string[] = [];
      if (refused) return { complete: false, added };
      for (const folder of folders) {
        if (watchers.has(folder)) continue;
        try {
          watchers.set(folder, start(folder));
          added.push(folder);
        } catch (error) {
          if (isOverLimit(error)) return { complete: false, added };
        }
      }
      return { complete: true, added };
    },
  };
}
