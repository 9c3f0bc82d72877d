import { countCommits, isAncestor } from '../../git/commits';
import { branchName } from '../../git/refs';
import { untrackedAt } from '../../git/status';
import { absent, entriesOf, treeOf } from '../../git/trees';
import { isFileAt } from '../../history/live';
import { type Check, check } from '../../operations/plan';
import { reasonPlaceholder } from '../../operations/reason';
import type { WorktreeStep } from '../../operations/steps/worktree';
import { NO_WORK } from '../../operations/worktree/work';
import { LEARNINGS } from '../autopilot/files';
import type { Resolutions } from '../requests';
import { type Standing, standingTrailer } from '../tags';
import { carryWork } from './carry';
import { mergePatches } from './conflicts';
import { isSkillHistory, type Move, planMove } from './move';
import { commitMessage, naming, type RepositoryPlan, type Scene } from './scene';
import type { StateEdit } from './state-edits';

/** Takes back a checkout: by moving the branch back, or by a new commit. The work that it saved returns. */
export async function undoMove(
  scene: Scene,
  draft: RepositoryPlan,
  done: RepositoryPlan,
  step: WorktreeStep,
  edits: StateEdit[],
  choices: Resolutions,
): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const [head, from, to] = [repo.head ?? '', step.from ?? '', step.to ?? ''];
  const moved = from !== to;
  if (moved && !(await isAncestor(ctx, repo, to, head)))
    return { ...draft, checks: [check('blocking', 'undo-rewritten', { branch: branchName(step.path) })] };
  const [base, earlier, contained] = await Promise.all([
    treeOf(ctx, repo, to),
    entriesOf(ctx, repo, from),
    isAncestor(ctx, repo, from, head),
  ]);
  const staged = new Map(step.index.before.map((entry) => [entry.path, entry]));
  const state = [
    ...edits,
    ...[...staged.keys()]
      .filter((file) => !edits.some((edit) => edit.path === file))
      .map((file): StateEdit => ({ path: file })),
  ].map(
    (edit): StateEdit =>
      staged.has(edit.path) && (edit.path !== LEARNINGS || edit.bytes !== undefined)
        ? { ...edit, entry: earlier.get(edit.path) ?? absent(edit.path), staged: staged.get(edit.path) }
        : edit,
  );
  const isKept = (file: string): boolean => isSkillHistory(file) || state.some((edit) => edit.path === file);
  const unmoved = { tree: moved ? step.trees.before : scene.tree, conflicts: [], checks: [] };
  const merge =
    moved && head !== to
      ? await mergePatches(scene, scene.tree, [{ base, incoming: step.trees.before }], choices, isKept)
      : unmoved;

  const trailer = done.details?.standing ? standingTrailer(books.tags, standingAfterUndo(scene, done)) : [];
  const message = commitMessage(
    scene,
    [`Undo ${to.slice(0, 7)}, back to ${done.from.version}`, `Reason: ${reasonPlaceholder(scene.id)}`],
    trailer,
  );
  // A branch that was moved, and has no commits since, moves back. Otherwise history only grows.
  const movesBack = head === to && (!contained || !step.commit?.parents.includes(from));
  const landing: Move['landing'] = movesBack
    ? { parents: [from], message, reuse: true }
    : { parents: [head, ...(contained ? [] : [from])], message };

  const notes: Check[] = [];
  const placedBefore = new Set(step.placed.files.map((file) => file.path));
  const plan = await planMove(
    scene,
    { ...draft, checks: [...draft.checks, ...merge.checks], details: { ...draft.details, conflicts: merge.conflicts } },
    {
      tree: merge.tree,
      keepsState: false,
      unignored: done.kept,
      state,
      landing: moved ? landing : null,
      clearing: { also: await placedNow(scene, placedBefore), save: true },
      async place(tree) {
        const carried = await carryWork(scene, step.saved, step.trees.before, tree, undefined);
        if (carried.checks.length === 0) return carried.work;
        notes.push(
          check(
            'warning',
            'work-stays-saved',
            {},
            { label: 'returnWork', request: { kind: 'work.return', operation: done.id } },
          ),
        );
        return NO_WORK;
      },
    },
  );
  const since = head === to || !moved ? 0 : await countCommits(ctx, repo, [head, `^${to}`]);
  const returns = step.saved.files.length > 0 && notes.length === 0 ? done.id : undefined;
  if (returns) notes.push(check('passed', 'work-returns', naming(step.saved.files.map((file) => file.path))));
  if (since > 0) notes.push(check('passed', 'later-commits-kept', { count: since }));
  return { ...plan, checks: [...plan.checks, ...notes], details: { ...plan.details, returns } };
}

export function standingAfterUndo({ books: { standing } }: Scene, done: RepositoryPlan): Standing {
  const { abandons = [], revives = [] } = done.details.standing ?? {};
  return { ...standing, live: new Set([...standing.live, ...abandons].filter((commit) => !revives.includes(commit))) };
}

/** The work that the operation laid down, as it is now. An ignored file of it is in no status. */
async function placedNow({ ctx, repo, tree, status }: Scene, paths: Set<string>): Promise<Scene['status']> {
  if (paths.size === 0) return [];
  const tracked = await entriesOf(ctx, repo, tree);
  const listed = status.filter((change) => paths.has(change.path));
  const ignored = [...paths].filter(
    (file) => !tracked.has(file) && !listed.some((change) => change.path === file) && isFileAt(repo.root, file),
  );
  return [...listed, ...ignored.map(untrackedAt)];
}
