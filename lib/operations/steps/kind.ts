import type { Locked } from '../lock';
import type { Step } from '.';

/** Where a step's target stands: as planned before, as planned after, or changed by someone else. */
export type Position = 'before' | 'after' | 'foreign';

export interface Run {
  ctx: Locked;
  /** The project's folder. */
  root: string;
  operationId: string;
  /** When the operation was confirmed. */
  time: number;
  reason: string | null;
  /** Set after a crash, once whatever someone else changed at the targets has been saved. */
  recovering: boolean;
  /** Folders whose entries have changed. They are synced together before the operation counts as done. */
  dirty: Set<string>;
  /** Set when going back left saved work in the store, because someone has edited its file since. */
  stranded?: boolean;
}

/** What the engine needs of each kind of step. Applying and reversing are both safe to repeat. */
export interface StepKind<S> {
  /** A merge is never `foreign`: it takes its target as it finds it. */
  position: (run: Run, step: S) => Position;
  /**
   * Completes the step with what is only known at confirm, such as the reason or a commit's id, and throws `stale` for
   * what `position` cannot see. The result is what the journal holds; null drops the step. Changes nothing visible.
   */
  resolve?: (run: Run, step: S, earlier: Step[]) => Promise<S | null> | S | null;
  /** The files to save before recovery overwrites them, because someone else has changed them. */
  foreignFiles?: (run: Run, step: S) => Promise<string[]> | string[];
  /** Clears away what marks the step as under way: it is found done, or someone else has taken over its target. */
  letGo?: (run: Run, step: S) => void;
  /** Saves what the step will replace, and proves that what it will write is at hand. Changes nothing of the user's. */
  prepare: (run: Run, step: S) => void;
  apply: (run: Run, step: S) => Promise<void> | void;
  reverse: (run: Run, step: S) => Promise<void> | void;
}
