import type { ListedCommit } from '../git/commits';

/** What the preview of a change to a repository shows, beyond files and checks. Each plan fills in what applies. */
export interface RepositoryDetails {
  kind: 'repository';
  branch: string | null;
  hard?: boolean;
  /** The commits that are taken back or brought back, newest first. */
  commits?: CommitList;
  progress?: { before: Progress; after: Progress };
  /** The branch that keeps the present commit. */
  backup?: string;
  /** The tag that a checkpoint gets. */
  tag?: string;
  newFiles?: NewFile[];
  conflicts?: Conflict[];
  /** The files that differ from a saved work tree, of which any can be restored. */
  differing?: { path: string; removed: boolean }[];
  /** Uncommitted work that is saved and taken out of the work tree, or would be with `saveWork`. */
  saved?: SavedFile[];
  /** What is done to Autopilot's state: the checklist for afterwards. */
  state?: StateChange[];
  /** The operation whose saved work this one puts back, all of it. */
  returns?: string;
  rollback?: RollbackFacts;
  /** The checkpoints, by commit, that this abandons and that it brings back. */
  standing?: { abandons: string[]; revives: string[] };
}

export interface CommitList {
  /** Null in a shallow clone, which cannot know. */
  count: number | null;
  /** At most the newest hundred. */
  listed: ListedCommit[];
}

/** Null is unknown. Costs are in dollars. */
export interface Progress {
  phase: number | null;
  tasks: number | null;
  cost: number | null;
}

export interface NewFile {
  path: string;
  size: number;
  /** Why it is left out unless it is ticked. */
  caution: 'secret' | 'huge' | 'repository' | 'dependencies' | null;
  included: boolean;
}

export interface Conflict {
  path: string;
  /** The merge with its markers, to edit. Null where the file is not text on both sides. */
  merged: string | null;
  /** Whether each side has the file at all. */
  hasCurrent: boolean;
  hasIncoming: boolean;
  choice: 'current' | 'incoming' | 'edited' | null;
}

export interface SavedFile {
  path: string;
  staged: boolean;
  unstaged: boolean;
  /** Git does not track it. It may be ignored. */
  untracked: boolean;
}

export interface StateChange {
  kind: 'state' | 'resume' | 'learnings' | 'reset' | 'removed' | 'archived' | 'restored' | 'history' | 'cancelled';
  path: string;
}

/** `forward` is a rollback to work that an earlier one took back. */
export type Way = 'back' | 'forward' | 'restore';

export interface RollbackFacts {
  way: Way;
  /** The time that heads its note in `learnings.md`. */
  noted: string;
  fromCommit: string;
  toCommit: string;
  fromPhase: number | null;
  toPhase: number | null;
  /** What the work that it takes back had cost, in all and by phase. Negative where work comes back. */
  cost: number | null;
  costByPhase: Record<string, number>;
}
