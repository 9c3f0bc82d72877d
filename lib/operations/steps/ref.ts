import { datedAt, makeTag } from '../../git/commit';
import { readRef, updateRefs } from '../../git/refs';
import { withReason } from '../reason';
import type { Run, StepKind } from './kind';
import { worktreeStepIn } from './worktree';

/** Creates, moves or removes one ref that no work tree has checked out. */
export interface RefStep {
  kind: 'ref';
  /** The ref's full name. */
  path: string;
  before: string | null;
  after: string | null;
  /** `after` is an annotated tag, made at confirm. With no `commit`, it is on the commit that the plan makes. */
  tag?: { commit: string | null; message: string };
}

export function refStep(ref: string, before: string | null, after: string | null): RefStep {
  return { kind: 'ref', path: ref, before, after };
}

function move(run: Run, ref: string, before: string | null, after: string | null): Promise<void> {
  return updateRefs(run.ctx, { root: run.root, live: true }, `backstep ${run.operationId}`, [{ ref, before, after }]);
}

export const refKind: StepKind<RefStep> = {
  position(run, step) {
    const found = readRef(run.ctx, run.root, step.path);
    if (found === step.before) return 'before';
    return found === step.after ? 'after' : 'foreign';
  },
  async resolve(run, step, earlier) {
    if (!step.tag) return step;
    const commit = step.tag.commit ?? worktreeStepIn(earlier)?.to ?? '';
    const message = withReason(run, step.tag.message);
    const git = datedAt({ root: run.root, live: true }, run.time);
    return { ...step, after: await makeTag(run.ctx, git, step.path.replace('refs/tags/', ''), commit, message) };
  },
  prepare: () => undefined,
  apply: (run, step) => move(run, step.path, step.before, step.after),
  async reverse(run, step) {
    if (refKind.position(run, step) === 'after') await move(run, step.path, step.after, step.before);
  },
};
