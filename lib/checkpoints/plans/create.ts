import { BackstepError } from '../../errors';
import { readRef } from '../../git/refs';
import { remotesOf } from '../../git/repo';
import { askGit } from '../../git/run';
import { openScratch, shownStore } from '../../git/scratch';
import { editTree } from '../../git/trees';
import type { FollowUp } from '../../operations/follow-up';
import { type Check, check } from '../../operations/plan';
import { reasonPlaceholder } from '../../operations/reason';
import type { Step } from '../../operations/steps';
import { refStep } from '../../operations/steps/ref';
import type { WorktreeStep } from '../../operations/steps/worktree';
import { stampAt } from '../../operations/worktree/work';
import { STATE } from '../autopilot/files';
import { pushesTags } from '../autopilot/history';
import { dollars } from '../autopilot/markdown';
import { stateWithCheckpoint } from '../autopilot/texts';
import { tasksDone, totalPhases } from '../books';
import { costsOf } from '../costs';
import type { NewFile } from '../details';
import { kindOfTag, minuteStamp, phaseTag, supersededRef, TAGS } from '../names';
import { progressNow } from '../progress';
import { requireCommit } from '../repository';
import type { RequestOf } from '../requests';
import { workTree } from '../work-tree';
import { identityChecks, repositoryChecks } from './checks';
import { unsafeNames } from './clearing';
import { freeName } from './free-name';
import { idleStep, indexAt } from './move';
import { newFilesIn } from './new-files';
import { commitMessage, draftPlan, naming, type RepositoryPlan, type Scene } from './scene';
import { committing, type StateEdit, stateSteps } from './state-edits';

type Request = RequestOf<'checkpoint.create'>;

interface Named {
  tag: string;
  title: string;
  tasks: number | null;
  cost: number | null;
}

/** Commits what is uncommitted, with the checkpoint recorded in the state file, and tags that commit. */
export async function planCreate(scene: Scene, request: Request): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const named = await nameFor(scene, request);
  const empty = draftPlan(scene, request.kind);
  const at = request.at === undefined ? null : await requireCommit(ctx, repo, request.at);
  const newFiles = at ? [] : newFilesIn(repo.root, scene.status, request);
  const edits = at ? [] : await recordInState(scene, named.tag, newFiles);
  const state = stateSteps(scene, edits);
  const refusals = [...(at ? [] : repositoryChecks(scene, { unborn: true })), ...(await identityChecks(scene))];
  const work = at || refusals.length > 0 ? null : await commitWork(scene, request, named, newFiles, edits);
  const target = work ? null : (at?.id ?? repo.head);

  const ref = TAGS + named.tag;
  // A manual checkpoint's name was free a moment ago. If another has taken it since, confirming finds the plan stale.
  const earlier = kindOfTag(named.tag).kind === 'manual' ? null : readRef(ctx, repo.root, ref);
  const push = pushOf(scene, request, ref, earlier);
  const leftOut = newFiles.filter((file) => !file.included).map((file) => file.path);
  const checks = [
    ...refusals,
    ...(work || target ? [] : [check('blocking', 'nothing-to-commit')]),
    ...state.obstacles.map((path) => check('blocking', 'in-the-way', { path })),
    ...(work?.checks ?? []),
    ...(leftOut.length > 0 ? [check('warning', 'files-left-out', naming(leftOut))] : []),
    ...(earlier ? [check('warning', 'tag-superseded', { tag: named.tag, ref: supersededRef(scene.id, ref) })] : []),
    ...push.checks,
  ];
  const [total, progress] = [totalPhases(books), progressNow(books)];
  const message = `${named.title}

Reason: ${reasonPlaceholder(scene.id)}
Timestamp: ${new Date(scene.time).toISOString()}
Tasks completed: ${named.tasks ?? 'unknown'}
Cost: ${dollars(named.cost)}
${total === null ? '' : `Total phases: ${total}\n`}`;
  const steps: Step[] = [
    ...state.steps,
    ...(work ? [work.step] : []),
    ...(earlier ? [refStep(supersededRef(scene.id, ref), null, earlier)] : []),
    { ...refStep(ref, earlier, null), tag: { commit: target, message } },
  ];
  return {
    ...empty,
    to: { version: named.tag, note: named.title },
    checks,
    changes: state.changes,
    ...(work && {
      trees: { before: scene.tree, after: work.shown },
      hashes: { before: scene.tree, after: work.shown },
    }),

    steps,
    followUps: push.followUps,
    undoable: true,
    details: {
      ...empty.details,
      tag: named.tag,
      progress: { before: progress, after: progress },
      newFiles,
      state: edits.map(({ path }) => ({ kind: 'state', path })),
    },
  };
}

async function nameFor({ ctx, repo, books, time }: Scene, { phase, build }: Request): Promise<Named> {
  if (phase !== undefined && build) throw new BackstepError('usage-conflict', { what: '--phase, --build' });
  if (phase !== undefined) {
    if (!Number.isInteger(phase) || phase < 1 || phase > 999)
      throw new BackstepError('bad-phase', { phase: String(phase) });
    // An earlier tag of this phase tells of an earlier attempt.
    const cost = costsOf({
      ...books,
      phaseTags: new Map([...books.phaseTags].map(([each, tag]) => [each, { ...tag, cost: null }])),
    });
    const tag = books.tags.find((each) => each.phase === phase)?.name ?? phaseTag(phase);
    const kept = cost.phases.find((each) => each.phase === phase)?.kept ?? null;
    return { tag, title: `Phase ${phase} complete`, tasks: tasksDone(books.facts, phase, undefined), cost: kept };
  }
  const { tasks, cost } = progressNow(books);
  if (!build)
    return {
      tag: freeName(ctx, repo.root, TAGS, `autopilot/checkpoint-${minuteStamp(time)}`),
      title: 'Manual checkpoint',
      tasks,
      cost,
    };
  const tag = `autopilot/build-complete${build === true ? '' : `-${build.replace(/^(?=\d)/, 'v')}`}`;
  const legal =
    !/[\0/]/.test(`${build}`) &&
    (await askGit(ctx, repo, ['check-ref-format', '--normalize', TAGS + tag], { allow: [1] }));
  if (!legal) throw new BackstepError('bad-name', { name: `${build}` });
  return { tag, title: 'Build complete', tasks, cost };
}

/** It is written before the commit, so the tag holds it and the work tree is clean afterwards. */
async function recordInState(scene: Scene, tag: string, newFiles: NewFile[]): Promise<StateEdit[]> {
  const { books, id, time } = scene;
  if (!books.autopilot || books.problems.some((problem) => problem.params.path === STATE)) return [];
  const text = stateWithCheckpoint(
    books.texts.get(STATE) ?? '',
    tag,
    new Date(time).toISOString(),
    reasonPlaceholder(id),
  );
  const joining = newFiles.filter((file) => file.included).map((file) => file.path);
  return committing(scene, new Map([[STATE, Buffer.from(text)]]), joining);
}

async function commitWork(
  scene: Scene,
  request: Request,
  { title }: Named,
  newFiles: NewFile[],
  edits: StateEdit[],
): Promise<{ step: WorktreeStep; shown: string; checks: Check[] } | null> {
  const { ctx, repo } = scene;
  const written = edits.filter((edit) => edit.entry === 'written').map((edit) => edit.path);
  const leftOut = new Set(newFiles.filter((file) => !file.included).map((file) => file.path));
  const changes = scene.status.filter(
    (change) => !written.includes(change.path) && (!leftOut.has(change.path) || change.head.oid),
  );
  if (changes.length + written.length === 0) return null;
  const staged = changes.filter((change) => change.staged).map((change) => change.index);
  const fromDisk = changes
    .filter((change) => change.unstaged && !leftOut.has(change.path))
    .map((change) => change.path);
  const unsafe = unsafeNames(fromDisk);
  const tree = await editTree(ctx, repo, scene.tree, staged);
  const idle = idleStep(scene);
  const subject = `chore: checkpoint${title.startsWith('Manual') ? '' : ` before ${title.toLowerCase()}`}`;
  const step: WorktreeStep = {
    ...idle,
    to: null,
    commit: {
      tree,
      written,
      fromDisk,
      parents: repo.head ? [repo.head] : [],
      message: commitMessage(scene, [subject]),
      hooks: !request.skipHooks,
    },
    index: {
      before: await indexAt(scene, [...changes.map((change) => change.path), ...written]),
      after: changes.filter(({ path, unstaged }) => !unstaged || leftOut.has(path)).map((change) => change.index),
    },
    seen: { ...idle.seen, files: Object.fromEntries(fromDisk.map((file) => [file, stampAt(repo.root, file)])) },
  };
  const hooks = request.skipHooks ? 'skipped' : 'run';
  return {
    step,
    shown:
      unsafe.length > 0
        ? tree
        : await workTree(ctx, await openScratch(ctx, repo, shownStore(scene.id)), tree, fromDisk),
    checks: [...unsafe, check('passed', 'work-committed', { count: changes.length + written.length, hooks })],
  };
}

function pushOf(
  { ctx, repo }: Scene,
  request: Request,
  ref: string,
  earlier: string | null,
): { followUps: FollowUp[]; checks: Check[] } {
  const { enabled, problem } = pushesTags(ctx);
  if (!enabled) return { followUps: [], checks: problem ? [{ level: 'warning', ...problem }] : [] };
  const remotes = remotesOf(repo);
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  if (!remote) return { followUps: [], checks: [check('warning', 'no-remote')] };
  const replacing = { label: 'replaceRemoteTag', request: { ...request, replaceRemoteTag: true } } as const;
  return {
    followUps: [{ kind: 'push', remote, ref, replaces: request.replaceRemoteTag ? earlier : null }],
    checks: [
      earlier && !request.replaceRemoteTag
        ? check('warning', 'remote-keeps-tag', { remote }, replacing)
        : check('passed', 'will-push', { remote }),
    ],
  };
}
