import { readFileSync } from 'node:fs';
import path from 'node:path';
import { BackstepError } from '../../errors';
import { listFolder, statOf } from '../../files/read';
import { readFileState, sameState } from '../../files/state';
import { replaceFile } from '../../files/write';
import { commitTree, datedAt, internalCommit, runCommitHooks } from '../../git/commit';
import type { GitFile } from '../../git/log';
import { unfinishedCommand } from '../../git/progress';
import { gitDirsOf, readRef } from '../../git/refs';
import { type GitTarget, streamGit } from '../../git/run';
import { scratchFolder } from '../../git/scratch';
import { readStatus } from '../../git/status';
import { absent, editTree, entriesOf, modeOf, writeBlob } from '../../git/trees';
import { loadBytes } from '../../history/contents';
import { withReason } from '../reason';
import type { Step } from '../steps';
import type { Run } from '../steps/kind';
import type { PlannedCommit, WorktreeStep } from '../steps/worktree';
import { obstaclesTo, pathsOf, sightOf, stampAt, turnoverOf } from './work';

/** Checks that the work tree is as the preview saw it, and makes every object that the step needs. */
export async function resolveWorktree(run: Run, step: WorktreeStep, earlier: Step[]): Promise<WorktreeStep> {
  const git = datedAt({ root: run.root, live: true }, run.time);
  const covered = coveredBy(run, step);
  await requireUnchanged(run, step);
  adoptObjects(run);
  await tryFilters(run, git, step.filtered);
  const made = step.commit && (await makeCommit(run, git, step, step.commit, earlier));
  // A hook may have edited the files that it was shown.
  if (step.commit?.hooks) await requireUnchanged(run, step);
  const to = made?.id ?? step.to;
  const index = { ...step.index, after: [...step.index.after, ...(made?.entries ?? [])] };
  return { ...step, to, index, covered, anchor: (await keepStaged(run, git, step)) ?? to };
}

function coveredBy({ root }: Run, { footprint, saved, placed }: WorktreeStep): Record<string, string> {
  const byGit = new Set([...pathsOf(footprint), ...saved.files.map((file) => file.path)]);
  const files = placed.files.map((file) => file.path).filter((file) => !byGit.has(file));
  return Object.fromEntries(files.map((file) => [file, stampAt(root, file)]));
}

async function requireUnchanged(run: Run, step: WorktreeStep): Promise<void> {
  const { ctx, root } = run;
  const command = unfinishedCommand(ctx, root);
  if (command) throw new BackstepError('git-in-progress', { command });
  if (readRef(ctx, root, step.path) !== step.from) throw new BackstepError('stale', { path: step.path });
  const { unwatched, changes, files } = step.seen;
  const status = await readStatus(ctx, { root, filters: step.settings.filters }, { untracked: false });
  const sight = sightOf(root, status, unwatched);
  const changed =
    Object.keys({ ...sight, ...changes }).find((file) => sight[file] !== changes[file]) ??
    Object.keys(files).find((file) => stampAt(root, file) !== files[file]) ??
    unsavedIn(run, step);
  if (changed) throw new BackstepError('stale', { path: changed });
}

/** A file that the step would overwrite, and whose content the journal does not hold. */
export function unsavedIn({ root }: Run, { saved, placed, footprint, settings }: WorktreeStep): string | undefined {
  const { added, removed: going } = turnoverOf(footprint, placed);
  const removed = [...going, ...saved.files.map((file) => file.path)];
  return (
    saved.files.find((file) => !sameState(readFileState(path.join(root, file.path))?.state, file.state))?.path ??
    obstaclesTo(root, { added, removed }, settings.foldCase)[0]
  );
}

/** Copies in the loose objects that the preview made. */
function adoptObjects({ ctx, root, operationId, dirty }: Run): void {
  const [from, to] = [scratchFolder(ctx, operationId), path.join(gitDirsOf(root).common, 'objects')];
  for (const { name: fan } of listFolder(from).filter(({ name }) => name.length === 2)) {
    for (const { name } of listFolder(path.join(from, fan))) {
      if (statOf(path.join(to, fan, name))) continue;
      replaceFile(path.join(to, fan, name), readFileSync(path.join(from, fan, name)), { mode: 0o444 });
      dirty.add(path.join(to, fan));
    }
  }
}

/** A filter that cannot produce a file, such as Git LFS without the object, would otherwise fail in mid-checkout. */
async function tryFilters(run: Run, git: GitTarget, files: GitFile[]): Promise<void> {
  if (files.length === 0) return;
  const input = files.map((file) => `${file.oid} ${file.path}\n`).join('');
  for await (const _ of streamGit(run.ctx, git, ['cat-file', '--batch', '--filters'], { input }));
}

async function makeCommit(
  run: Run,
  git: GitTarget,
  step: WorktreeStep,
  commit: PlannedCommit,
  earlier: Step[],
): Promise<{ id: string; entries: GitFile[] }> {
  const { ctx } = run;
  const written: GitFile[] = [];
  for (const each of earlier) {
    if (each.kind !== 'file' || !each.after || !commit.written.includes(each.path)) continue;
    written.push(await writeBlob(ctx, git, each.path, modeOf(each.after), loadBytes(ctx, each.after.hash)));
  }
  const tree = await editTree(ctx, git, commit.tree, written, commit.fromDisk);
  const inTree = commit.fromDisk.length > 0 ? await entriesOf(ctx, git, tree) : undefined;
  const planned = withReason(run, commit.message);
  const message = commit.hooks ? await runCommitHooks(ctx, git, tree, planned) : planned;
  return {
    id: await commitTree(ctx, git, { tree, parents: commit.parents, message, sign: step.settings.sign }),
    entries: [...written, ...commit.fromDisk.map((file) => inTree?.get(file) ?? absent(file))],
  };
}

/** A commit that keeps the staged blobs, and the commit that the branch leaves, from git's garbage collection. */
async function keepStaged({ ctx }: Run, git: GitTarget, step: WorktreeStep): Promise<string | null> {
  const tree = await editTree(ctx, git, step.trees.before, [...step.saved.staged, ...step.index.before]);
  return tree === step.trees.before
    ? step.from
    : internalCommit(ctx, git, tree, step.from ? [step.from] : [], 'Staged work');
}
