import { rmSync } from 'node:fs';
import path from 'node:path';
import { hasContent } from '@/db/queries/contents';
import { BackstepError } from '../../errors';
import { isInside, relativeTo } from '../../files/paths';
import { hasRealParents, nearestExistingFolder, statOf } from '../../files/read';
import { type FileState, readFileState, sameState } from '../../files/state';
import { pruneEmptyFolders, removeEmptyTree, replaceFile } from '../../files/write';
import { loadBytes, saveBytes, saveFile } from '../../history/contents';
import { withReason } from '../reason';
import type { Run, StepKind } from './kind';

/** Creates, replaces or removes one file. */
export interface FileStep {
  kind: 'file';
  path: string;
  before: FileState | null;
  after: FileState | null;
  /** When the file goes, so do the folders left empty above it, up to this one. */
  keep: string;
  /** `after` holds the placeholder for the operation's reason. */
  quotesReason?: boolean;
}

export function fileStep(
  root: string,
  file: string,
  before: FileState | null,
  after: FileState | null,
  keep = keptFolder(root, file),
): FileStep {
  return { kind: 'file', path: file, before: bare(before), after: bare(after), keep };
}

/** The folder that a new file's own folders are made in. */
export function keptFolder(root: string, file: string): string {
  return relativeTo(root, nearestExistingFolder(path.join(root, file)));
}

function bare(state: FileState | null): FileState | null {
  return state && { hash: state.hash, size: state.size, mode: state.mode, link: state.link };
}

/** Makes the target hold `content`, or nothing. It never writes through a link or over a folder with files in it. */
export function putFile(
  run: Run,
  step: { path: string; keep: string },
  content: { bytes: Buffer; mode: number; link: boolean } | null,
  recheck?: () => void,
): void {
  const file = path.join(run.root, step.path);
  const keep = path.join(run.root, step.keep);
  if (content) {
    if (!hasRealParents(file)) throw new BackstepError('in-the-way', { path: step.path });
    if (statOf(file)?.isDirectory()) removeEmptyTree(file);
    replaceFile(file, content.bytes, { ...content, recheck });
  } else if (hasRealParents(file)) {
    if (!statOf(file)?.isDirectory()) rmSync(file, { force: true });
    pruneEmptyFolders(path.dirname(file), keep);
  }
  for (let folder = path.dirname(file); isInside(keep, folder) && folder !== keep; folder = path.dirname(folder))
    run.dirty.add(folder);
  run.dirty.add(keep);
}

function put(run: Run, step: FileStep, state: FileState | null): void {
  putFile(run, step, state && { ...state, bytes: loadBytes(run.ctx, state.hash) }, () => {
    if (fileKind.position(run, step) !== 'foreign') return;
    const found = readFileState(path.join(run.root, step.path));
    const isRescued = run.recovering && (!found || hasContent(run.ctx.db, found.state.hash));
    if (!isRescued) throw new BackstepError('stale', { path: step.path });
  });
}

export const fileKind: StepKind<FileStep> = {
  position(run, step) {
    const state = readFileState(path.join(run.root, step.path))?.state;
    if (sameState(state, step.before)) return 'before';
    return sameState(state, step.after) ? 'after' : 'foreign';
  },
  resolve(run, step) {
    if (!step.quotesReason || !step.after) return step;
    const text = withReason(run, loadBytes(run.ctx, step.after.hash).toString());
    return { ...step, after: { ...saveBytes(run.ctx, Buffer.from(text)), mode: step.after.mode } };
  },
  foreignFiles: (run, step) => (fileKind.position(run, step) === 'foreign' ? [step.path] : []),
  prepare(run, step) {
    if (step.before) saveFile(run.ctx, path.join(run.root, step.path), step.before.hash);
    for (const state of [step.before, step.after]) if (state) loadBytes(run.ctx, state.hash);
  },
  apply: (run, step) => put(run, step, step.after),
  reverse: (run, step) => put(run, step, step.before),
};
