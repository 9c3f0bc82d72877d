import path from 'node:path';
import { unique } from '../../collections';
import { BackstepError } from '../../errors';
import { readFileState, sameState } from '../../files/state';
import { type GitFile, SUBMODULE } from '../../git/log';
import { type GitTarget, joinNul, literal, readGit, readGitBytes } from '../../git/run';
import { absent, entriesOf, entriesOnDisk, indexEntries, isPresent, sameEntry, setEntries } from '../../git/trees';
import { loadBytes } from '../../history/contents';
import { isFileAt } from '../../history/live';
import { putFile } from '../steps/file';
import type { Run } from '../steps/kind';
import type { WorktreeStep } from '../steps/worktree';
import { runCheckout } from './orphans';
import { obstaclesTo, pathsOf, stampAt, type Work } from './work';

export function filesOf(step: WorktreeStep): string[] {
  return unique([...pathsOf(step.footprint), ...[...step.saved.files, ...step.placed.files].map((file) => file.path)]);
}

/**
 * Gives these files the content that `tree` has, whatever they hold, and these index entries too.
 * `recheck` has the last word before a file is touched.
 */
export async function resetTo(
  run: Run,
  git: GitTarget,
  tree: string,
  files: string[],
  { entries = files, recheck }: { entries?: string[]; recheck?: () => void },
): Promise<void> {
  if (entries.length === 0) return;
  const { ctx, root } = run;
  const [wanted, index] = await Promise.all([entriesOf(ctx, git, tree), indexEntries(ctx, git)]);
  const outdated = entries.filter((file) => !sameEntry(index.get(file), wanted.get(file)));
  await setEntries(
    ctx,
    git,
    outdated.map((file) => wanted.get(file) ?? absent(file)),
    tree,
  );

  recheck?.();
  const present = files.filter((file) => wanted.has(file) && wanted.get(file)?.mode !== SUBMODULE);
  const staying = new Set(present);
  for (const file of files) if (!staying.has(file)) putFile(run, { path: file, keep: '' }, null);
  const [obstacle] = obstaclesTo(root, { added: present, removed: present }, false);
  if (obstacle) throw new BackstepError('in-the-way', { path: obstacle });
  const args = ['checkout-index', '--force', '--index', '--ignore-skip-worktree-bits', '-z', '--stdin'];
  if (present.length > 0) await runCheckout(run, git, args, joinNul(present));
}

/** Lays uncommitted work on top of a clean checkout, but not over the files in `spared`. */
export async function placeWork(
  run: Run,
  git: GitTarget,
  work: Work,
  anyOid: string,
  spared: string[] = [],
): Promise<void> {
  const files = work.files.filter((file) => !spared.includes(file.path));
  const seen = new Map(files.map((file) => [file.path, stampAt(run.root, file.path)]));
  for (const { path: name, state } of files.toSorted((a, b) => Number(!!a.state) - Number(!!b.state)))
    putFile(run, { path: name, keep: '' }, state && { ...state, bytes: loadBytes(run.ctx, state.hash) }, () => {
      if (![seen.get(name), 'none'].includes(stampAt(run.root, name))) throw new BackstepError('stale', { path: name });
    });
  await setEntries(run.ctx, git, work.staged, anyOid);
  const intents = work.intents.filter((file) => isFileAt(run.root, file));
  const args = ['add', '--intent-to-add', '--force', '--pathspec-from-file=-', '--pathspec-file-nul'];
  if (intents.length > 0) await readGit(run.ctx, git, args, { input: joinNul(intents.map(literal)) });
}

export interface Survey {
  /** Files with content that neither side of the step holds. */
  foreign: string[];
  /** Whether a file is on disk as this tree has it. */
  matches: (side: 'before' | 'after', file: string) => boolean;
}

/** Git writes in place, so a full disk leaves the start of a file. That is nobody's edit. */
async function isCutShort({ ctx, root }: Run, file: string, sides: (GitFile | undefined)[]): Promise<boolean> {
  const bytes = readFileState(path.join(root, file))?.bytes;
  for (const side of sides) {
    if (!side || !bytes) continue;
    if (bytes.length === 0) return true;
    const args = ['cat-file', '--filters', `--path=${file}`, side.oid];
    const whole = await readGitBytes(ctx, { root, live: true }, args).catch(() => undefined);
    if (whole?.subarray(0, bytes.length).equals(bytes)) return true;
  }
  return false;
}

/** Looks at every file that the step touches, after a checkout that may have stopped anywhere. */
export async function survey(run: Run, step: WorktreeStep): Promise<Survey> {
  const { ctx, root } = run;
  const git = { root, live: true };
  const present = filesOf(step).filter((file) => isFileAt(root, file));
  const [before, after, onDisk] = await Promise.all([
    entriesOf(ctx, git, step.trees.before),
    entriesOf(ctx, git, step.trees.after),
    entriesOnDisk(ctx, git, present),
  ]);
  const work = [step.saved, step.placed].map(({ files }) => new Map(files.map((file) => [file.path, file.state])));
  const isKnown = (file: string): boolean =>
    [before, after].some((tree) => tree.get(file)?.oid === onDisk.get(file)?.oid) ||
    work.some((states) => states.has(file) && sameState(states.get(file), readFileState(path.join(root, file))?.state));
  const foreign: string[] = [];
  for (const file of present.filter((each) => !isKnown(each))) {
    const written = [after.get(file), work[0]?.has(file) ? before.get(file) : undefined];
    // After a crash someone has had time to shorten the file, and saving it costs nothing.
    if (run.recovering || !(await isCutShort(run, file, written))) foreign.push(file);
  }
  return {
    foreign,
    matches: (side, file) => {
      const entry = onDisk.get(file) ?? absent(file);
      return isPresent(entry) && sameEntry(entry, { before, after }[side].get(file));
    },
  };
}
