import type { SavedVersion } from '@/db/queries/saved-versions';
import type { Messages } from '@/messages';
import type { Channel } from '../context';
import type { Code, Notice, Params } from '../errors';
import type { Actor } from '../git/identity';
import type { Tree, TreeChange } from '../history/tree';
import type { PlanDetails, PlanRequest } from '../plans';
import type { ScoreChange } from '../scoring/comparison';
import type { FollowUp } from './follow-up';
import type { Guard } from './guards';
import type { Step } from './steps';

export type Action =
  | 'skill.rollback'
  | 'skill.snapshot'
  | 'skill.improve'
  | 'skill.evaluate'
  | 'file.rollback'
  | 'version.mark'
  | 'version.unmark'
  | 'project.rollback'
  | 'hook.install'
  | 'hook.uninstall'
  | RepositoryAction
  | RuleAction
  | 'undo'
  | 'redo';

export type RuleAction = `rule.${'add' | 'edit' | 'remove' | 'rollback' | 'rollback-all' | 'import'}`;

export type RepositoryAction =
  | `checkpoint.${'create' | 'rollback' | 'revert' | 'restore' | 'pick' | 'branch'}`
  | `work.${'save' | 'return' | 'restore'}`;

export interface Subject {
  kind: 'skill' | 'file' | 'rule' | 'repository' | 'project' | 'settings';
  id: string;
  name: string;
  /** Its folder, relative to the project. */
  path: string;
}

export interface Check extends Notice {
  level: 'passed' | 'warning' | 'blocking';
  fix?: Fix;
  /** A second way out, offered beside the first. */
  otherFix?: Fix;
  /** In a plan of several parts, the name of what it is about. */
  about?: string;
}

/** A way out of what a check found: a button that previews `request` in place of the present one. */
export interface Fix {
  label: keyof Messages['common']['fix'];
  request: PlanRequest;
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
  /** Two git trees whose difference is shown beside `changes`. */
  trees?: { before: string; after: string };
  /** What the domain shows beyond files and checks. The engine only carries it. */
  details?: PlanDetails;
  /** Other things with histories of their own that the plan changes, by path. */
  affects?: Affected;
  /** The plans that this one carries out together. It has their steps, guards and saves. */
  parts?: Plan[];
  /** What must be typed to confirm it in a browser. */
  confirmWord?: string;
  /** The MCP client that asked for it. */
  proposedBy?: string;
  /** Tried once the operation is done. They cannot fail it. */
  followUps?: FollowUp[];
  /** Set when recovery went back without a target that someone else had taken over. What it saved is still saved. */
  stranded?: boolean;
  /** How the follow-ups went. Only the plan that `confirm` returns has it. */
  reports?: Check[];
}

export interface Affected {
  skills: string[];
  rules: string[];
}

/** Who confirmed a plan, when and why. */
export interface Attempt {
  time: number;
  actor: Actor;
  channel: Channel;
  reason: string | null;
}

export function check(level: Check['level'], code: Code, params: Params = {}, fix?: Fix): Check {
  return { level, code, params, ...(fix && { fix }) };
}

export function firstBlocker(plan: Pick<Plan, 'checks'>): Check | undefined {
  return plan.checks.find((each) => each.level === 'blocking');
}
