import { readHead } from '../../git/refs';
import { readGit } from '../../git/run';
import type { Run, StepKind } from './kind';

/** Puts HEAD on another branch at the same commit, so no file changes. Each side is a full branch name or a commit. */
export interface HeadStep {
  kind: 'head';
  path: 'HEAD';
  before: string;
  after: string;
}

async function point(run: Run, to: string): Promise<void> {
  const command = to.startsWith('refs/') ? ['symbolic-ref'] : ['update-ref', '--no-deref'];
  const args = [...command, '-m', `backstep ${run.operationId}`, 'HEAD', to];
  if (readHead(run.ctx, run.root) !== to) await readGit(run.ctx, { root: run.root, live: true }, args);
}

export const headKind: StepKind<HeadStep> = {
  position(run, step) {
    const found = readHead(run.ctx, run.root);
    if (found === step.before) return 'before';
    return found === step.after ? 'after' : 'foreign';
  },
  prepare: () => undefined,
  apply: (run, step) => point(run, step.after),
  reverse: (run, step) => point(run, step.before),
};
