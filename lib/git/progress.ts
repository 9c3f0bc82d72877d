import path from 'node:path';
import { statOf } from '../files/read';
import { gitDirsOf } from './refs';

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
export function unfinishedCommand(root: string): string | null {
  const { own } = gitDirsOf(root);
  return Object.entries(MARKERS).find(([marker]) => statOf(path.join(own, marker)))?.[1] ?? null;
}

export function isShallow(root: string): boolean {
  return statOf(path.join(gitDirsOf(root).common, 'shallow')) !== undefined;
}
