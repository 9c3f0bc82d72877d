import { rmSync } from 'node:fs';
import path from 'node:path';
import { BackstepError } from '../../errors';
import { readRegularFile } from '../../files/read';
import type { GitFile } from '../../git/log';
import { gitDirsOf, type RefUpdate, readHead, readRef, updateRefs } from '../../git/refs';
import { type GitTarget, readGit } from '../../git/run';
import { setEntries } from '../../git/trees';
import { loadBytes, saveFile } from '../../history/contents';
import { isFileAt } from '../../history/live';
import { filesOf, placeWork, resetTo, survey } from '../worktree/files';
import { isHalfway, isTurningBack, markTurningBack, markWhole, releaseIndex, withIndex } from '../worktree/index-lock';
import { awaitOrphans, runCheckout } from '../worktree/orphans';
import { resolveWorktree, unsavedIn } from '../worktree/resolve';
import { type Footprint, stampAt, type Work } from '../worktree/work';
import type { Step } from '.';
import type { Run, StepKind } from './kind';

export interface PlannedCommit {
  tree: string;
  /** Paths that join `tree` as earlier steps of the plan write them. */
  written: string[];
  /** Paths that join it as they are on disk. */
  fromDisk: string[];
  parents: string[];
  message: string;
  /** Whether pre-commit and commit-msg have their say. */
  hooks: boolean;
}

/** Takes the checked-out branch, the index and the work tree from one state to another, together. */
export interface WorktreeStep {
  kind: 'worktree';
  /** The branch's full name. */
  path: string;
  /** Null before the first commit. */
  from: string | null;
  /** With a `commit`, this is known only once the plan is confirmed. */
  to: string | null;
  commit: PlannedCommit | null;
  /** Git changes the files that differ between these two. */
  trees: { before: string; after: string };
  footprint: Footprint;
  /** The incoming files that go through a filter. */
  filtered: GitFile[];
  /** Uncommitted work that is saved and taken away first, and work that is laid on top afterwards. */
  saved: Work;
  placed: Work;
  /** Index entries of files that this step does not write. */
  index: { before: GitFile[]; after: GitFile[] };
  /** What the preview relied on: the tracked changes outside the `unwatched` folders, and the files to commit. */
  seen: { changes: Record<string, string>; unwatched: string[]; files: Record<string, string> };
  settings: { sign: boolean; sparse: boolean; foldCase: boolean; filters: string[] };
  /** What the operation's own ref points at. That ref is set with the branch, and so proves that the step was done. */
  anchor?: string | null;
  /** What confirm found in the unchanged files that only `placed` writes. */
  covered?: Record<string, string>;
}

export function worktreeStepIn(steps: Step[]): WorktreeStep | undefined {
  return steps.find((step) => step.kind === 'worktree');
}

function anchorRef(run: Run): string {
  return `refs/backstep/operations/${run.operationId}`;
}

function branchTip({ ctx, root }: Run, step: WorktreeStep): string | null | undefined {
  const tip = readRef(ctx, root, step.path);
  const ours = tip === step.from || (tip !== null && tip === step.to);
  return ours && readHead(ctx, root) === step.path ? tip : undefined;
}

/** The branch stays locked while the files change, and moves last. */
async function moveTo(
  run: Run,
  step: WorktreeStep,
  side: 'before' | 'after',
  work: (git: GitTarget) => Promise<void>,
): Promise<void> {
  const tip = branchTip(run, step);
  if (tip === undefined) throw new BackstepError('stale', { path: step.path });
  const anchor = side === 'after' ? (step.anchor ?? null) : null;
  const updates: RefUpdate[] = [
    { ref: step.path, before: tip, after: side === 'after' ? step.to : step.from },
    { ref: anchorRef(run), before: readRef(run.ctx, run.root, anchorRef(run)), after: anchor },
  ];
  if (run.recovering) removeOwnRefLocks(run, step);
  const change = (): Promise<void> =>
    withIndex(run, async (git) => {
      await work(git);
      await setEntries(run.ctx, git, step.index[side], step.trees.before);
      if (step.index[side].length > 0) await refresh(run, git);
    });
  // Taking a step back must not depend on the hook or the lock that may have stopped it.
  if (side === 'before' && updates.every(({ before, after }) => before === after)) await change();
  else await updateRefs(run.ctx, { root: run.root, live: true }, `backstep ${run.operationId}`, updates, change);
  markWhole(run);
}

/** After a power cut, git's locks stay. They are this operation's if its own ref is locked too. */
function removeOwnRefLocks(run: Run, step: WorktreeStep): void {
  const { own, common } = gitDirsOf(run.root);
  const locks = [path.join(own, 'HEAD'), path.join(common, step.path), path.join(common, anchorRef(run))];
  if (readRegularFile(`${locks[2]}.lock`)) for (const file of locks) rmSync(`${file}.lock`, { force: true });
}

function refresh(run: Run, git: GitTarget): Promise<string> {
  return readGit(run.ctx, git, ['update-index', '-q', '--ignore-submodules', '--refresh'], { allow: [1] });
}

function requireSaved(run: Run, step: WorktreeStep): void {
  const unsaved = unsavedIn(run, step);
  if (unsaved) throw new BackstepError('stale', { path: unsaved });
}

async function checkOut(run: Run, git: GitTarget, step: WorktreeStep): Promise<void> {
  const { before, after } = step.trees;
  const saved = step.saved.files.map((file) => file.path);
  await resetTo(run, git, before, saved, { recheck: () => requireSaved(run, step) });
  const args = ['read-tree', '-m', '-u', '--no-recurse-submodules', before, after];
  const readTree = (): Promise<void> => runCheckout(run, git, args);
  // Git refuses, with nothing changed, over a file that was merely touched. Refreshing every time would cost more.
  if (before !== after)
    await readTree().catch(async (error: Error) => {
      if (!error.message.includes('not uptodate')) throw error;
      await refresh(run, git);
      await readTree();
    });
  // Git only warns of a file that it cannot remove.
  const left = step.settings.foldCase ? undefined : step.footprint.removed.find((file) => isFileAt(run.root, file));
  if (left) throw new BackstepError('not-verified', { path: left });
  const edited = Object.entries(step.covered ?? {}).find(([file, stamp]) => stampAt(run.root, file) !== stamp);
  if (edited) throw new BackstepError('stale', { path: edited[0] });
  await placeWork(run, git, step.placed, after);
}

/** Brings the files to one side from wherever they stopped. Someone else's edit stays, unless recovery has saved it. */
async function force(run: Run, git: GitTarget, step: WorktreeStep, side: 'before' | 'after'): Promise<void> {
  const { foreign, matches } = await survey(run, step);
  const spared = run.recovering ? [] : foreign;
  run.stranded = step.saved.files.some((file) => spared.includes(file.path));
  const files = filesOf(step);
  const wrong = files.filter((file) => !matches(side, file) && !spared.includes(file));
  await resetTo(run, git, step.trees[side], wrong, {
    entries: [...files, ...step.footprint.submodules, ...step.placed.staged.map((entry) => entry.path)],
  });
  await refresh(run, git);
  if (step.settings.sparse) await runCheckout(run, git, ['read-tree', '-m', '-u', step.trees[side], step.trees[side]]);
  await placeWork(run, git, side === 'after' ? step.placed : step.saved, step.trees[side], spared);
}

export const worktreeKind: StepKind<WorktreeStep> = {
  position(run, step) {
    if (readRef(run.ctx, run.root, anchorRef(run)) && !isTurningBack(run)) return 'after';
    return branchTip(run, step) === undefined ? 'foreign' : 'before';
  },
  resolve: resolveWorktree,
  async foreignFiles(run, step) {
    await awaitOrphans(run, `${path.join(gitDirsOf(run.root).common, anchorRef(run))}.lock`);
    releaseIndex(run);
    return worktreeKind.position(run, step) === 'foreign' ? [] : (await survey(run, step)).foreign;
  },
  letGo: markWhole,
  prepare(run, { saved, placed }) {
    for (const { path: name, state } of saved.files)
      if (state) saveFile(run.ctx, path.join(run.root, name), state.hash);
    for (const { state } of [...saved.files, ...placed.files]) if (state) loadBytes(run.ctx, state.hash);
  },
  async apply(run, step) {
    if (!run.recovering) requireSaved(run, step);
    await moveTo(run, step, 'after', (git) =>
      run.recovering ? force(run, git, step, 'after') : checkOut(run, git, step),
    );
  },
  async reverse(run, step) {
    const done = worktreeKind.position(run, step) === 'after';
    if (!done && !isHalfway(run)) return;
    await moveTo(run, step, 'before', (git) => {
      if (done) markTurningBack(run);
      return force(run, git, step, 'before');
    });
  },
};
