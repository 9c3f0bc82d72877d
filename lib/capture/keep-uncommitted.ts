import path from 'node:path';
import type { Context } from '../context';
import { relativeTo } from '../files/paths';
import { hasRealParents, statOf } from '../files/read';
import { PLAIN_MODE, readFileState } from '../files/state';
import { gitDirsOf } from '../git/refs';
import { findRepoRoot } from '../git/repo';
import { saveBytes } from '../history/contents';
import { type FileStep, fileStep } from '../operations/steps/file';
import type { Project } from '../projects/project';

/** The step that has this clone ignore a file of that name in any folder. Null if it has the line, or is no repository. */
export function keepUncommitted(ctx: Context, project: Project, name: string): FileStep | null {
  const root = findRepoRoot(project.root);
  const common = root && gitDirsOf(root).common;
  if (!common || !statOf(path.join(common, 'objects'))) return null;
  const [file, line] = [path.join(common, 'info', 'exclude'), `**/${name}`];
  if (!hasRealParents(file) || statOf(file)?.isFile() === false) return null;
  const found = readFileState(file);
  if (found?.bytes.toString().split(/\r?\n/).includes(line)) return null;
  const bytes = Buffer.concat([found?.bytes ?? Buffer.alloc(0), Buffer.from(`\n${line}\n`)]);
  const after = { ...saveBytes(ctx, bytes), mode: found?.state.mode ?? PLAIN_MODE };
  return fileStep(project.root, relativeTo(project.root, file), found?.state ?? null, after);
}
