import path from 'node:path';
import { transaction } from '@/db/open';
import { isUnder } from '../../files/paths';
import { statOf } from '../../files/read';
import { type FileState, PLAIN_MODE, readFileState, sameState } from '../../files/state';
import { filesAt, type GitFile } from '../../git/log';
import { ignoredAmong } from '../../git/status';
import { absent } from '../../git/trees';
import { saveBytes } from '../../history/contents';
import type { TreeChange } from '../../history/tree';
import { reasonPlaceholder } from '../../operations/reason';
import { type FileStep, fileStep } from '../../operations/steps/file';
import { obstaclesTo } from '../../operations/worktree/work';
import { FOLDER } from '../autopilot/files';
import { type Facts, factsIn } from '../autopilot/phases';
import type { Scene } from './scene';

/**
 * A change to one of Autopilot's files. They are written as plain files and not by git's checkout, because they may
 * be tracked, untracked or ignored, and are normally ahead of the last commit.
 */
export interface StateEdit {
  path: string;
  /** What the file holds afterwards: null for nothing. Undefined leaves it. */
  bytes?: Buffer | null | undefined;
  mode?: number | undefined;
  /** What the new commit has there: this entry, or the file as it is written. Undefined leaves it as in HEAD. */
  entry?: GitFile | 'written' | undefined;
  /** What the index has there, if that is not the commit's entry. */
  staged?: GitFile | undefined;
}

/** Autopilot's files in HEAD. */
export async function trackedState({ ctx, repo, tree }: Scene): Promise<Map<string, GitFile>> {
  return new Map((await filesAt(ctx, repo, tree, [`${FOLDER}/`])).map((file) => [file.path, file]));
}

/** Decides which of the written files the commit takes: those that git tracks, and new ones beside tracked ones. */
export async function committing(
  scene: Scene,
  files: Map<string, Buffer | null>,
  joining: string[] = [],
): Promise<StateEdit[]> {
  const { ctx, repo } = scene;
  const tracked = new Set([...(await trackedState(scene)).keys(), ...joining.filter((file) => isUnder(FOLDER, file))]);
  const fresh = tracked.size === 0 ? [] : [...files.keys()].filter((file) => !statOf(path.join(repo.root, file)));
  const ignored = await ignoredAmong(ctx, repo, fresh);
  return [...files].map(([file, bytes]) => {
    const belongs = tracked.has(file) || (fresh.includes(file) && !ignored.has(file));
    return { path: file, bytes, entry: belongs ? (bytes ? 'written' : absent(file)) : undefined };
  });
}

/** What Autopilot's files say once these edits are made. */
export function factsAfter({ books }: Scene, edits: StateEdit[]): Facts {
  const texts = new Map(books.texts);
  for (const { path: file, bytes } of edits) {
    if (bytes === null) texts.delete(file);
    else if (bytes) texts.set(file, bytes.toString());
  }
  return factsIn(texts);
}

export function changeOf(name: string, before: FileState | null, after: FileState | null): TreeChange {
  return { name, before: before && { name, ...before }, after: after && { name, ...after } };
}

export interface StateSteps {
  steps: FileStep[];
  changes: TreeChange[];
  /** Links, folders and the like where a file must go. */
  obstacles: string[];
}

export function stateSteps({ ctx, repo: { root }, id }: Scene, edits: StateEdit[]): StateSteps {
  const steps = transaction(ctx.db, () =>
    edits.flatMap(({ path: file, bytes, mode }): FileStep[] => {
      if (bytes === undefined) return [];
      const found = readFileState(path.join(root, file));
      if (found) saveBytes(ctx, found.bytes);
      const after = bytes && { ...saveBytes(ctx, bytes), mode: mode ?? found?.state.mode ?? PLAIN_MODE };
      if (sameState(found?.state, after)) return [];
      const step = fileStep(root, file, found?.state ?? null, after, after ? undefined : FOLDER);
      return [bytes?.includes(reasonPlaceholder(id)) ? { ...step, quotesReason: true } : step];
    }),
  );

  const added = steps.filter((step) => !step.before).map((step) => step.path);
  return {
    steps,
    changes: steps.map((step) => changeOf(step.path, step.before, step.after)),
    obstacles: [
      ...obstaclesTo(root, { added, removed: [] }, false),
      ...steps.filter((step) => step.before?.link).map((step) => step.path),
    ],
  };
}
