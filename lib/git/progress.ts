import path from 'node:path';
import type { Context } from '../context';
import { statOf } from '../files/read';
import { gitDirsOf, readRef, usesReftable } from './refs';

const MARKERS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  REVERT_HEAD: 'revert',
  CHERRY_PICK_HEAD: 'cherry-pick',
  sequencer: 'cherry-pick',
  BISECT_LOG: 'bisect',
};

/** The git command that is paused in this work tree. Its status can be clean all the same. */
export function unfinishedCommand(ctx: Context, root: string): string | null {
  const dirs = gitDirsOf(root);
  const has = (name: string): boolean => statOf(path.join(dirs.own, name)) !== undefined;
  // Reftable holds these markers itself. Git is asked only if the commit message that comes with them is there.
  const inTable = (marker: string): boolean =>
    marker.endsWith('_HEAD') && usesReftable(dirs) && has('MERGE_MSG') && readRef(ctx, root, marker) !== null;
  return Object.entries(MARKERS).find(([marker]) => has(marker) || inTable(marker))?.[1] ?? null;
}

export function isShallow(root: string): boolean {
  return statOf(path.join(gitDirsOf(root).common, 'shallow')) !== undefined;
}
