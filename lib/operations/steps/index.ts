import { type FileStep, fileKind } from './file';
import { type HeadStep, headKind } from './head';
import { type JsonMergeStep, jsonMergeKind } from './json-merge';
import type { StepKind } from './kind';
import { type LogLineStep, logLineKind } from './log-line';
import { type RefStep, refKind } from './ref';
import { type RuleStoreStep, ruleStoreKind } from './rule-store';
import { type WorktreeStep, worktreeKind } from './worktree';

/** A new kind of step joins this union and the table below; the engine needs no other change. */
export type Step = FileStep | LogLineStep | JsonMergeStep | RefStep | HeadStep | WorktreeStep | RuleStoreStep;

const KINDS: { [K in Step['kind']]: StepKind<Extract<Step, { kind: K }>> } = {
  file: fileKind,
  'log-line': logLineKind,
  'json-merge': jsonMergeKind,
  ref: refKind,
  head: headKind,
  worktree: worktreeKind,
  'rule-store': ruleStoreKind,
};

export function kindOf(step: Step): StepKind<Step> {
  return KINDS[step.kind] as StepKind<Step>;
}
