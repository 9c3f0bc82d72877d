import type { SavedVersion } from '@/db/queries/saved-versions';
import type { Channel } from '../context';
import type { Code, Notice, Params } from '../errors';
import type { Actor } from '../git/identity';
import type { Tree, TreeChange } from '../history/tree';
import type { ScoreChange } from '../scoring/comparison';
import type { Guard } from './guards';
import type { Step } from './steps';

export type Action = 'skill.rollback' | 'skill.snapshot' | 'skill.improve' | 'skill.evaluate' | 'undo' | 'redo';

export interface Subject {
  kind: 'skill';
  id: string;
  name: string;
  /** Its folder, relative to the project. */
  path: string;
}

export interface Check extends Notice {
  level: 'passed' | 'warning' | 'blocking';
}

/** One end of a change, as the preview shows it. */
export interface Side {
  /** Null where there is no version: the subject does not exist. */
  version: string | null;
  time?: number | undefined;
  note?: string | undefined;
  score?: number | undefined;
  verdict?: string | undefined;
}

/** A change that a domain proposes. Every path in it is relative to the project, so it survives the project moving. */
export interface Plan {
  /** Also the id of the operation that the plan becomes. */
  id: string;
  projectId: string;
  action: Action;
  subject: Subject;
  from: Side;
  to: Side;
  checks: Check[];
  /** What it does to the scores of a subject that has any. */
  scores?: ScoreChange;
  /** The subject's files now. */
  before: Tree;
  /** What happens to them. */
  changes: TreeChange[];
  /** What is in the subject's folder and stays as it is, though the target does not hold it. */
  kept: string[];
  /** Digests of the subject's content, for the audit. */
  hashes: { before: string; after: string };
  steps: Step[];
  /** What the preview relied on and no step changes. */
  guards: Guard[];
  /** Versions recorded in Backstep's own store when the operation completes. */
  saves: SavedVersion[];
  undoable: boolean;
  /** The operation that this one reverses. */
  undoes?: string;
}

/** Who confirmed a plan, when and why. */
export interface Attempt {
  time: number;
  actor: Actor;
  channel: Channel;
  reason: string | null;
}

export function check(level: Check['level'], code: Code, params: Params = {}): Check {
  return { level, code, params };
}

export function firstBlocker(plan: Pick<Plan, 'checks'>): Check | undefined {
  return plan.checks.find((each) => each.level === 'blocking');
}
