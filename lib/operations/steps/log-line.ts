import { appendFileSync, statSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { type CompassEvent, chainedLine, hasEntry, lastLineOffset } from '../../audit/compass-log';
import { BackstepError } from '../../errors';
import { hasRealParents, readRegularFile, statOf } from '../../files/read';
import { PLAIN_MODE } from '../../files/state';
import { keptFolder, putFile } from './file';
import type { Run, StepKind } from './kind';

/** Adds one chained line to a SkillCompass `audit.jsonl`, which other programs append to as well. */
export interface LogLineStep {
  kind: 'log-line';
  path: string;
  keep: string;
  event: CompassEvent;
  /** Written if the line must be taken back after others have chained theirs to it. */
  retraction: CompassEvent;
}

export function logLineStep(root: string, file: string, event: CompassEvent, retraction: CompassEvent): LogLineStep {
  return { kind: 'log-line', path: file, keep: keptFolder(root, file), event, retraction };
}

function readLog(run: Run, step: LogLineStep): Buffer | undefined {
  const file = path.join(run.root, step.path);
  return hasRealParents(file) ? readRegularFile(file) : undefined;
}

/** A full disk takes part of a line. That part goes again, unless someone else has written meanwhile. */
function appendWhole(file: string, log: Buffer, line: Buffer): void {
  try {
    appendFileSync(file, line, { flush: true });
  } catch (error) {
    const added = readRegularFile(file)?.subarray(log.length);
    if (added?.length && line.indexOf(added) === 0) truncateSync(file, log.length);
    throw error;
  }
}

function append(run: Run, step: LogLineStep, event: CompassEvent, entryId: string): void {
  const file = path.join(run.root, step.path);
  const log = readLog(run, step);
  const line = chainedLine(log ?? Buffer.alloc(0), event, entryId, run.time);
  // Appending, where replacing the file would drop a line that another program adds at the same moment.
  if (log) appendWhole(file, log, Buffer.from(line));
  else if (statOf(file)) throw new BackstepError('in-the-way', { path: step.path });
  else putFile(run, step, { bytes: Buffer.from(line), mode: PLAIN_MODE, link: false });
}

const retractionId = (run: Run): string => `${run.operationId}-reversed`;

export const logLineKind: StepKind<LogLineStep> = {
  position(run, step) {
    const log = readLog(run, step);
    return log && hasEntry(log, run.operationId) && !hasEntry(log, retractionId(run)) ? 'after' : 'before';
  },
  prepare: () => undefined,
  apply: (run, step) => append(run, step, step.event, run.operationId),
  reverse(run, step) {
    const file = path.join(run.root, step.path);
    const log = readLog(run, step);
    // Folders made for a log that was never written go too.
    if (!statOf(file)) putFile(run, step, null);
    if (!log || logLineKind.position(run, step) === 'before') return;
    const offset = lastLineOffset(log);
    if (!hasEntry(log.subarray(offset), run.operationId) || statSync(file).size !== log.length)
      append(run, step, step.retraction, retractionId(run));
    else if (offset === 0) putFile(run, step, null);
    else truncateSync(file, offset);
  },
};
