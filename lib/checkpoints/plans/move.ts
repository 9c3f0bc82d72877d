import path from 'node:path';
import { transaction } from '@/db/open';
import { isUnder } from '../../files/paths';
import { readFileState, sameState } from '../../files/state';
import { configFlag } from '../../git/config';
import { type GitFile, SUBMODULE } from '../../git/log';
import { filteredAmong } from '../../git/status';
import { absent, changesOf, editTree, entriesOf, type GitChange, isPresent, treeOf } from '../../git/trees';
import { saveBytes } from '../../history/contents';
import type { TreeChange } from '../../history/tree';
import { type Check, check } from '../../operations/plan';
import { refStep } from '../../operations/steps/ref';
import type { PlannedCommit, WorktreeStep } from '../../operations/steps/worktree';
import { type Footprint, NO_FOOTPRINT, NO_WORK, sightOf, type Work } from '../../operations/worktree/work';
import { FOLDER } from '../autopilot/files';
import { BACKUP_PREFIX, minuteStamp } from '../names';
import { identityChecks } from './checks';
import { type Clearing, clear, foldsCase, unsafeNames } from './clearing';
import { freeName } from './free-name';
import type { RepositoryPlan, Scene } from './scene';
import { changeOf, type StateEdit, stateSteps } from './state-edits';
import { keepIgnored, submodulesIn } from './surroundings';

const SKILL_HISTORY = '.skill-compass';

/** A change of the checked-out tree. Every plan that changes the user's code is one of these. */
export interface Move {
  /** The result, before the folders that are kept as they are. */
  tree: string;
  /** Whether all of `.autopilot/` is kept out of the checkout, and not only the files that `state` names. */
  keepsState: boolean;
  state: StateEdit[];
  /** Null leaves the branch where it is. With `reuse`, the branch just goes to the first parent if that has the result. */
  landing: { parents: string[]; message: string; reuse?: boolean } | null;
  clearing: Clearing;
  /** Uncommitted work to lay on top, given the tree that it will lie on. */
  place?: (tree: string) => Promise<Work>;
  /** Untracked files that are meant to stop being ignored. */
  unignored?: string[];
}

export function isSkillHistory(file: string): boolean {
  return file.split('/').includes(SKILL_HISTORY);
}

/** SkillCompass's and Autopilot's own files. They change all the time, and are not the user's work in progress. */
export function isRecordKeeping({ books }: Scene, file: string): boolean {
  return isSkillHistory(file) || (books.autopilot && isUnder(FOLDER, file));
}

export function backupName({ ctx, repo, time }: Scene): string {
  return freeName(ctx, repo.root, 'refs/heads/', BACKUP_PREFIX + minuteStamp(time));
}

/** A step that leaves the files and the branch as they are. */
export function idleStep(scene: Scene): WorktreeStep {
  const { repo, branch, tree, status } = scene;
  const unwatched = [SKILL_HISTORY, FOLDER];
  return {
    kind: 'worktree',
    path: branch ?? 'HEAD',
    from: repo.head,
    to: repo.head,
    commit: null,
    trees: { before: tree, after: tree },
    footprint: NO_FOOTPRINT,
    filtered: [],
    saved: NO_WORK,
    placed: NO_WORK,
    index: { before: [], after: [] },
    seen: { changes: sightOf(repo.root, status, unwatched), unwatched, files: {} },
    settings: {
      sign: configFlag(repo.config, 'commit.gpgsign', false),
      sparse: configFlag(repo.config, 'core.sparsecheckout', false),
      foldCase: foldsCase(scene),
      filters: repo.filters,
    },
  };
}

/** What the index has now at each of these paths. */
export async function indexAt({ ctx, repo, tree, status }: Scene, paths: string[]): Promise<GitFile[]> {
  if (paths.length === 0) return [];
  const entries = await entriesOf(ctx, repo, tree);
  for (const change of status) entries.set(change.path, change.index);
  return paths.map((file) => entries.get(file) ?? absent(file));
}

/** The checkout that gives `tree`, apart from the files that are kept out of it. */
export async function checkoutOf(
  scene: Scene,
  { tree, keepsState, state }: Pick<Move, 'tree' | 'keepsState' | 'state'>,
): Promise<{ tree: string; changes: GitChange[] }> {
  const edited = new Set(state.map((edit) => edit.path));
  const isKept = ({ path }: GitChange): boolean =>
    edited.has(path) || (keepsState ? isRecordKeeping(scene, path) : isSkillHistory(path));
  const all = await changesOf(scene.ctx, scene.repo, scene.tree, tree);
  const kept = all.filter(isKept).map((change) => change.before);
  return { tree: await editTree(scene.ctx, scene.repo, tree, kept), changes: all.filter((change) => !isKept(change)) };
}

function footprintOf(changes: GitChange[]): Footprint {
  const isFile = (file: GitFile): boolean => isPresent(file) && file.mode !== SUBMODULE;
  const where = (before: boolean, after: boolean): string[] =>
    changes
      .filter((change) => isFile(change.before) === before && isFile(change.after) === after)
      .map((change) => change.path);
  return {
    added: where(false, true),
    removed: where(true, false),
    changed: where(true, true),
    submodules: where(false, false),
  };
}

async function land(
  scene: Scene,
  { landing, state }: Move,
  checkout: string,
): Promise<Pick<WorktreeStep, 'to' | 'commit'>> {
  const { ctx, repo } = scene;
  if (!landing) return { to: repo.head, commit: null };
  const tree = await editTree(
    ctx,
    repo,
    checkout,
    state.flatMap(({ entry }) => (typeof entry === 'object' ? entry : [])),
  );
  const written = state.filter((edit) => edit.entry === 'written').map((edit) => edit.path);
  const [parent = null] = landing.parents;
  if (landing.reuse && written.length === 0 && tree === (await treeOf(ctx, repo, parent)))
    return { to: parent, commit: null };
  const commit: PlannedCommit = {
    tree,
    written,
    fromDisk: [],
    parents: landing.parents,
    message: landing.message,
    hooks: false,
  };
  return { to: null, commit };
}

/** Completes `draft` into a plan that makes the move: backup branch, state files, ignore rules, then the checkout. */
export async function planMove(scene: Scene, draft: RepositoryPlan, move: Move): Promise<RepositoryPlan> {
  const { ctx, repo } = scene;
  const { tree, changes } = await checkoutOf(scene, move);
  const footprint = footprintOf(changes);
  const placed = (await move.place?.(tree)) ?? NO_WORK;
  const state = stateSteps(scene, move.state);
  const indexed = move.state.filter((edit) => edit.entry ?? edit.staged);
  const [cleared, landed, submodules, filtered, indexBefore] = await Promise.all([
    clear(scene, move.clearing, footprint, placed),
    land(scene, move, tree),
    submodulesIn(scene, changes),
    filteredAmong(ctx, repo, [...footprint.added, ...footprint.changed]),
    indexAt(
      scene,
      indexed.map((edit) => edit.path),
    ),
  ]);

  const step: WorktreeStep = {
    ...idleStep(scene),
    ...landed,
    trees: { before: scene.tree, after: tree },
    footprint,
    filtered: changes
      .filter((change) => filtered.has(change.path) && !/^\s|\n/.test(change.path))
      .map((change) => change.after),
    saved: cleared.work,
    placed,
    index: {
      before: indexBefore,
      after: indexed.flatMap(({ staged, entry }) => staged ?? (typeof entry === 'object' ? entry : [])),
    },
  };
  const ignored = await keepIgnored(scene, step, move.unignored ?? []);
  const backup = move.landing && backupName(scene);
  const taken = new Set(cleared.saved.map((file) => file.path));
  const checks: Check[] = [
    ...draft.checks,
    ...unsafeNames(changes.map((file) => file.path)),
    ...state.obstacles.slice(0, 1).map((path) => check('blocking', 'in-the-way', { path })),
    ...cleared.checks,
    ...submodules.checks,
    ...ignored.checks,
    ...(step.commit ? await identityChecks(scene) : []),
    ...(backup ? [check('passed', 'backup-branch', { name: backup })] : []),
  ];
  const steps = [
    ...(backup ? [refStep(`refs/heads/${backup}`, null, repo.head)] : []),
    ...state.steps,
    ...ignored.steps,
    step,
  ];
  return {
    ...draft,
    checks,
    changes: [...state.changes, ...placedChanges(scene, step)],
    kept: scene.status
      .filter(({ path }) => !taken.has(path) && !isRecordKeeping(scene, path))
      .slice(0, 1000)
      .map((change) => change.path),
    hashes: { before: scene.tree, after: step.commit?.tree ?? tree },
    trees: step.trees,
    steps,
    followUps: submodules.followUps,
    undoable: true,
    details: { ...draft.details, ...(backup && { backup }), saved: cleared.saved },
  };
}

function placedChanges({ ctx, repo }: Scene, { placed }: WorktreeStep): TreeChange[] {
  return transaction(ctx.db, () =>
    placed.files.flatMap(({ path: name, state }) => {
      const found = readFileState(path.join(repo.root, name));
      if (found) saveBytes(ctx, found.bytes);
      return sameState(found?.state, state) ? [] : changeOf(name, found?.state ?? null, state);
    }),
  );
}
