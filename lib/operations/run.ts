import { rmSync } from 'node:fs';
import path from 'node:path';
import { BackstepError } from '../errors';
import { hasRealParents, realPathOf } from '../files/read';
import { syncFolder, temporaryPathFor } from '../files/write';
import type { Project } from '../projects/project';
import type { Locked } from './lock';
import type { Attempt, Plan } from './plan';
import { kindOf, type Step } from './steps';
import type { Run } from './steps/kind';

/** Decides what happens to a target that matches neither side of its step: true once it is safe to overwrite. */
export type OnForeign = (step: Step) => boolean;

export function startRun(
  ctx: Locked,
  project: Project,
  plan: Plan,
  { time, reason }: Pick<Attempt, 'time' | 'reason'>,
): Run {
  return { ctx, root: project.root, operationId: plan.id, time, reason, recovering: false, dirty: new Set() };
}

/** The steps as the journal will hold them. */
export async function resolveSteps(run: Run, steps: Step[]): Promise<Step[]> {
  const resolved: Step[] = [];
  for (const step of steps) {
    const { resolve } = kindOf(step);
    const result = resolve ? await resolve(run, step, resolved) : step;
    if (result) resolved.push(result);
  }
  return resolved;
}

/** Brings every step to its `after`, rechecking each target just before it is written and verifying it after. */
export async function applySteps(run: Run, steps: Step[], onForeign: OnForeign): Promise<void> {
  for (const [index, step] of steps.entries()) {
    const kind = kindOf(step);
    const position = kind.position(run, step);
    if (position === 'foreign' && !onForeign(step)) throw new BackstepError('stale', { path: step.path });
    if (position === 'after') kind.letGo?.(run, step);
    else await kind.apply(run, step);
    if (kind.position(run, step) !== 'after') throw new BackstepError('not-verified', { path: step.path });
    run.ctx.onProgress?.(index + 1, steps.length);
  }
  sync(run);
}

/** Brings every step back to its `before`, last first. A foreign target that `onForeign` declines is left as it is. */
export async function reverseSteps(run: Run, steps: Step[], onForeign: OnForeign): Promise<void> {
  for (const step of steps.toReversed()) {
    const kind = kindOf(step);
    const position = kind.position(run, step);
    if (position === 'foreign' && !onForeign(step)) {
      kind.letGo?.(run, step);
      continue;
    }
    // A file that was never created is still "removed", to clear away the folders that were made for it.
    if (position !== 'before' || step.kind !== 'file' || !step.before) await kind.reverse(run, step);
    if (kind.position(run, step) !== 'before') throw new BackstepError('not-verified', { path: step.path });
  }
  sync(run);
}

/** Removes what a process killed in mid-write left beside the targets. */
export function removeTemporaries(run: Run, steps: Step[]): void {
  const temporaries = new Set(steps.flatMap((step) => filesWrittenBy(run, step)).map(temporaryPathFor));
  for (const file of temporaries) if (hasRealParents(file)) rmSync(file, { force: true });
}

function filesWrittenBy({ ctx, root }: Run, step: Step): string[] {
  if (step.kind === 'worktree')
    return [...step.saved.files, ...step.placed.files].map((file) => path.join(root, file.path));
  if (step.kind === 'json-merge') return [realPathOf(path.join(ctx.home, step.path)) ?? []].flat();
  return step.kind === 'file' || step.kind === 'log-line' ? [path.join(root, step.path)] : [];
}

function sync(run: Run): void {
  for (const folder of run.dirty) syncFolder(folder);
  run.dirty.clear();
}
