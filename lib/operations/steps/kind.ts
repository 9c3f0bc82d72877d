import type { Context } from '../../context';

/** Where a step's target stands: as planned before, as planned after, or changed by someone else. */
export type Position = 'before' | 'after' | 'foreign';

export interface Run {
  ctx: Context;
  /** The project's folder. */
  root: string;
  operationId: string;
  /** When the operation was confirmed. */
  time: number;
  /** Folders whose entries have changed. They are synced together before the operation counts as done. */
  dirty: Set<string>;
}

/** What the engine needs of each kind of step. Applying and reversing are both safe to repeat. */
export interface StepKind<S> {
  /** A merge is never `foreign`: it takes its target as it finds it. */
  position: (run: Run, step: S) => Position;
  /** Saves what the step will replace, and proves that what it will write is at hand. Changes nothing of the user's. */
  prepare: (run: Run, step: S) => void;
  apply: (run: Run, step: S) => void;
  reverse: (run: Run, step: S) => void;
}
