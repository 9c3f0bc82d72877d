import path from 'node:path';
import { isUnder } from '../../files/paths';
import { readFileState, sameState } from '../../files/state';
import { countCommits } from '../../git/commits';
import { branchName, readRef } from '../../git/refs';
import { sameEntry } from '../../git/trees';
import { loadBytes } from '../../history/contents';
import { type Check, check, firstBlocker } from '../../operations/plan';
import type { Step } from '../../operations/steps';
import { refStep } from '../../operations/steps/ref';
import { type WorktreeStep, worktreeStepIn } from '../../operations/steps/worktree';
import { undoActionFor } from '../../operations/undo';
import { FOLDER, LEARNINGS } from '../autopilot/files';
import { HISTORY_SHOWN, historyAfterUndo } from '../autopilot/history';
import { currentPhase, highest } from '../books';
import { sumKnown } from '../costs';
import type { RollbackFacts } from '../details';
import { supersededRef, TAGS } from '../names';
import { beyondPhases, costShift, progressNow } from '../progress';
import type { Resolutions } from '../requests';
import { livePhases } from '../tags';
import { loopChecks, repositoryChecks } from './checks';
import { idleStep, indexAt } from './move';
import { draftPlan, naming, type RepositoryPlan, type Scene } from './scene';
import { factsAfter, type StateEdit, stateSteps } from './state-edits';
import { standingAfterUndo, undoMove } from './undo-move';

/** Takes back `done`, an operation as the journal holds it. Commits made since are kept. */
export async function planUndo(scene: Scene, done: RepositoryPlan, choices: Resolutions): Promise<RepositoryPlan> {
  const step = worktreeStepIn(done.steps);
  const state = stateBefore(scene, done);
  const empty = draftPlan(scene, undoActionFor(done));
  const elsewhere =
    step && scene.branch && scene.branch !== step.path
      ? [check('blocking', 'undo-other-branch', { branch: branchName(step.path) })]
      : [];
  const draft = {
    ...empty,
    to: done.from,
    undoes: done.id,
    checks: [...(step ? repositoryChecks(scene, { unborn: true }) : []), ...elsewhere],
  };
  if (firstBlocker(draft)) return draft;
  if (!step || done.details?.tag) return undoCheckpoint(scene, draft, done, step, state);

  const plan = await undoMove(
    scene,
    { ...draft, checks: [...loopChecks(scene), ...state.checks] },
    done,
    step,
    state.edits,
    choices,
  );
  const facts = done.details?.rollback && reversed(scene, done, done.details.rollback, state.edits);
  const logged = done.steps.find((each) => each.kind === 'json-merge');
  const { record } = scene.books;
  const history = facts && logged && record ? [historyAfterUndo(record, logged, done.id, facts, scene.time)] : [];
  const { progress, standing } = done.details ?? {};
  const before = progressNow(scene.books);
  const cost = before.cost === null || typeof facts?.cost !== 'number' ? null : sumKnown([before.cost, -facts.cost]);
  return {
    ...plan,
    steps: [...plan.steps, ...history],
    details: {
      ...plan.details,
      state: done.details?.state
        ?.filter((change) => change.kind !== 'archived')
        .map((change) => ({ ...change, kind: change.path === HISTORY_SHOWN ? 'cancelled' : 'restored' })),
      rollback: facts,
      progress: progress && { before, after: { ...progress.before, cost } },
      standing: standing && { abandons: standing.revives, revives: standing.abandons },
    },
  };
}

/** Work may have been done since, so what an undo costs is read from the files that it leaves. */
function reversed(scene: Scene, done: RepositoryPlan, facts: RollbackFacts, edits: StateEdit[]): RollbackFacts {
  const { books } = scene;
  const { costByPhase } = costShift(books, {
    facts: factsAfter(scene, edits),
    phaseTags: livePhases(books.tags, standingAfterUndo(scene, done)),
    isLater: (phase) =>
      (facts.costByPhase[phase] ?? 0) < 0 || phase > (highest([facts.fromPhase, currentPhase(books)]) ?? phase),
  });
  const moved = sumKnown([...Object.values(costByPhase), facts.cost === null ? null : -beyondPhases(facts)]);
  return {
    ...facts,
    fromCommit: facts.toCommit,
    toCommit: facts.fromCommit,
    fromPhase: facts.toPhase,
    toPhase: facts.fromPhase,
    cost: moved,
    costByPhase,
  };
}

/** Autopilot's files as `done` found them. What was learnt since stays; any other later change is named and saved. */
function stateBefore(
  { ctx, repo }: Scene,
  done: RepositoryPlan,
): { edits: StateEdit[]; checks: Check[]; changed: string[] } {
  const steps = done.steps.filter((step) => step.kind === 'file').filter((step) => isUnder(FOLDER, step.path));
  const changed = steps
    .filter((step) => !sameState(readFileState(path.join(repo.root, step.path))?.state, step.after))
    .map((step) => step.path);
  const edits = steps.map(
    ({ path: file, before }): StateEdit =>
      file === LEARNINGS && changed.includes(file)
        ? { path: file }
        : { path: file, bytes: before && loadBytes(ctx, before.hash), mode: before?.mode },
  );
  const replaced = changed.filter((file) => file !== LEARNINGS);
  return { edits, changed, checks: replaced.length > 0 ? [check('warning', 'changed-since', naming(replaced))] : [] };
}

/**
 * The tag's name goes back to what it was, and the tag stays reachable. The checkpoint's commit becomes uncommitted
 * work again, unless it has been built on or pushed. No file of the user's changes.
 */
async function undoCheckpoint(
  scene: Scene,
  draft: RepositoryPlan,
  done: RepositoryPlan,
  step: WorktreeStep | undefined,
  state: ReturnType<typeof stateBefore>,
): Promise<RepositoryPlan> {
  const { ctx, repo } = scene;
  const tags = done.steps.filter((each) => each.kind === 'ref').filter((each) => each.path.startsWith(TAGS));
  const moved = tags.find((tag) => readRef(ctx, repo.root, tag.path) !== tag.after);
  if (moved)
    return { ...draft, checks: [check('blocking', 'tag-changed-since', { tag: moved.path.slice(TAGS.length) })] };
  const free =
    step &&
    repo.head === step.to &&
    (!repo.head || (await countCommits(ctx, repo, ['-1', repo.head, '--not', '--remotes'])) > 0);
  const files = stateSteps(
    scene,
    state.edits.filter((edit) => !state.changed.includes(edit.path)),
  );
  const steps: Step[] = [
    ...tags.flatMap(({ path: ref, before, after }) => [
      ...(after ? [refStep(supersededRef(scene.id, ref), null, after)] : []),
      refStep(ref, after, before),
    ]),
    ...files.steps,
  ];
  if (step && free) {
    const now = await indexAt(
      scene,
      step.index.before.map((entry) => entry.path),
    );
    const committed = new Map(step.index.after.map((entry) => [entry.path, entry]));
    // Whatever has been staged since stays staged.
    const after = step.index.before.map((entry, at) =>
      sameEntry(now[at], committed.get(entry.path)) ? entry : (now[at] ?? entry),
    );
    steps.push({ ...idleStep(scene), to: step.from, index: { before: now, after } });
  }
  const tag = done.details?.tag ?? '';
  const name = tags.some(({ before }) => before) ? 'earlier' : 'removed';
  const checks = [check('passed', 'tag-undone', { tag, name, commit: step ? (free ? 'undone' : 'stays') : 'none' })];
  return { ...draft, checks, changes: files.changes, steps, undoable: true, details: { ...draft.details, tag } };
}
