import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unique } from '../collections';
import type { Context } from '../context';
import { ancestorsOf, joinPath } from '../files/paths';
import { readRegularFile } from '../files/read';
import { gitDirsOf } from './refs';
import type { GitTarget } from './run';
import { inTemporaryFolder } from './scratch';
import { ignoredAmong } from './status';

/** Those of the ignored paths that other contents of some `.gitignore` files would no longer cover. */
export function exposedBy(
  ctx: Context,
  git: GitTarget,
  ignored: string[],
  rules: Map<string, Buffer>,
): Promise<string[]> {
  return inTemporaryFolder(ctx, async (root) => {
    for (const folder of unique(ignored.flatMap((file) => ancestorsOf(file.replace(/\/$/, ''))))) {
      const name = joinPath(folder, '.gitignore');
      await mkdir(path.join(root, folder), { recursive: true });
      await writeFile(path.join(root, name), rules.get(name) ?? readRegularFile(path.join(git.root, name)) ?? '');
    }
    const env = { GIT_DIR: gitDirsOf(git.root).own, GIT_WORK_TREE: root };
    const covered = await ignoredAmong(ctx, { root, env }, ignored);
    return ignored.filter((file) => !covered.has(file));
  });
}
