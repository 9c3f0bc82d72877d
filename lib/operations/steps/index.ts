import { type FileStep, fileKind } from './file';
import type { StepKind } from './kind';
import { type LogLineStep, logLineKind } from './log-line';

/** A new kind of step joins this union and the table below; the engine needs no other change. */
export type Step = FileStep | LogLineStep;

const KINDS: { [K in Step['kind']]: StepKind<Extract<Step, { kind: K }>> } = {
  file: fileKind,
  'log-line': logLineKind,
};

export function kindOf(step: Step): StepKind<Step> {
  return KINDS[step.kind] as StepKind<Step>;
}
