import { listCommits } from '../../git/commits';
import type { Commit } from '../../git/log';
import { treeOf } from '../../git/trees';
import { type Check, check } from '../../operations/plan';
import { reasonPlaceholder } from '../../operations/reason';
import { committedState, LEARNINGS, textsOf } from '../autopilot/files';
import { HISTORY_SHOWN, historyAfterRollback } from '../autopilot/history';
import { linesIn } from '../autopilot/markdown';
import { factsIn } from '../autopilot/phases';
import { currentPhase } from '../books';
import type { RollbackFacts, StateChange } from '../details';
import { TARGET_TRAILER } from '../line';
import { shortCommit } from '../names';
import { type Journey, reachOf } from '../progress';
import type { RequestOf } from '../requests';
import { livePhases, type Standing, standingAt, standingTrailer, type Tag } from '../tags';
import { loopChecks } from './checks';
import { saveOrAsk } from './clearing';
import { backupName, checkoutOf, isRecordKeeping, type Move, planMove } from './move';
import { revivedFiles } from './revival';
import { type Destination, stateAfter } from './rollback-state';
import { commitMessage, draftPlan, type RepositoryPlan, type Scene } from './scene';
import { showingSaved } from './work';

export interface Target {
  name: string;
  commit: Commit;
  tag: Tag | undefined;
}

type Request = RequestOf<'checkpoint.rollback' | 'checkpoint.restore'>;
type Landing = Omit<NonNullable<Move['landing']>, 'message'>;

/** Makes the tree the target's, and brings Autopilot's state and history into line with that. */
export async function goTo(
  scene: Scene,
  request: Request,
  target: Target,
  checks: Check[],
  landing: Landing,
): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const [tree, to] = await Promise.all([treeOf(ctx, repo, target.commit.id), destinationOf(scene, request, target)]);
  const empty = draftPlan(scene, request.kind);
  const draft = {
    ...empty,
    to: {
      version: target.name,
      time: target.tag?.time ?? target.commit.time,
      note: target.tag?.title ?? target.commit.subject,
    },
    checks: [
      ...checks,
      ...loopChecks(scene),
      ...books.problems.map(({ code, params }) => check('warning', code, params)),
    ],
  };
  const dirty = scene.status.filter(
    (change) => (change.staged || !change.untracked) && !isRecordKeeping(scene, change.path),
  );
  const clearing = { also: dirty, save: saveOrAsk(request) };
  if (await isThere(scene, target, tree, to, landing)) {
    // With nothing committed since, going back is putting the uncommitted work away.
    const idle = { tree: scene.tree, keepsState: true, state: [], landing: null, clearing };
    const plan = await showingSaved(scene, await planMove(scene, { ...draft, from: { version: 'current' } }, idle));
    return plan.details.saved?.length
      ? plan
      : { ...draft, checks: [check('blocking', 'already-there', { target: target.name })] };
  }

  const state = await stateAfter(scene, to);
  const subject =
    to.way === 'restore'
      ? `Restore ${target.name}`
      : `${to.way === 'back' ? 'Rollback' : 'Forward'} to ${to.labels.to} (from ${to.labels.from})`;
  const { reached } = landing.parents[0] === repo.head ? books.standing : to.standing;
  const trailer = standingTrailer(books.tags, { reached, live: to.standing.live });
  const message = commitMessage(
    scene,
    [subject, `Reason: ${reasonPlaceholder(scene.id)}`],
    [`${TARGET_TRAILER}: ${target.commit.id}`, ...trailer],
  );
  const plan = await planMove(scene, draft, {
    tree,
    keepsState: true,
    state: state.edits,
    landing: { ...landing, message },
    clearing,
  });
  return withRecords(scene, plan, target, to, state);
}

async function destinationOf(scene: Scene, request: Request, { name, commit, tag }: Target): Promise<Destination> {
  const { ctx, repo, books } = scene;
  const [standing, committed] = await Promise.all([
    standingAt(ctx, repo, books.tags, commit.id),
    committedState(ctx, repo, commit.id),
  ]);
  const restoring = request.kind === 'checkpoint.restore';
  const leaving = books.operations.filter(
    ({ details, undoes }) => details?.rollback?.fromCommit === commit.id && !undoes,
  );
  const left = tag ? undefined : (leaving.find(({ details }) => details?.backup === name) ?? leaving.at(-1));
  const then = {
    tag,
    phaseTags: livePhases(books.tags, standing),
    facts: factsIn(textsOf(committed)),
    revives: without(standing, books.standing).length > 0,
    left: left?.details?.rollback,
  };
  const reach = reachOf(books, then);
  const now = currentPhase(books);
  const forward = then.revives || (then.left?.way === 'back' && !left?.undoneBy);
  const labels = {
    from: now ? `phase ${now}` : shortCommit(repo.head ?? ''),
    to: reach.phase && (tag?.phase || restoring) ? `phase ${reach.phase}` : name,
  };
  const insights = linesIn(restoring ? '' : (request.insights ?? '')).map((line) =>
    line.replace(/^\s*[-*]\s+/, '').trim(),
  );
  return {
    ...then,
    ...reach,
    way: restoring ? 'restore' : forward ? 'forward' : 'back',
    revived: await revivedFiles(scene, commit.id, { ...then, ...reach }, left),
    standing,
    committed,
    backup: backupName(scene),
    labels,
    insights: insights.filter(Boolean),
  };
}

/** Whether going there would change neither the code, nor a phase that stands, nor where a branch that is moved points. */
async function isThere(
  scene: Scene,
  target: Target,
  tree: string,
  to: Destination,
  { reuse }: Landing,
): Promise<boolean> {
  const { ctx, repo, books } = scene;
  if ((await checkoutOf(scene, { tree, keepsState: true, state: [] })).changes.length > 0) return false;
  if (!reuse) return ![...books.phaseTags.keys()].some(to.isLater);
  // An earlier hard rollback may have left one commit on the target, with Autopilot's state in it.
  const [own] = await listCommits(ctx, repo, ['--no-walk', `--grep=^${TARGET_TRAILER}: `, repo.head ?? '']);
  return target.commit.id === repo.head || own?.parents.join() === target.commit.id;
}

function without(a: Standing, b: Standing): string[] {
  return [...a.live].filter((commit) => !b.live.has(commit));
}

/** Adds what the journal and Autopilot's history keep of a rollback. */
function withRecords(
  scene: Scene,
  plan: RepositoryPlan,
  target: Target,
  to: Destination,
  { changes: state, journey }: { changes: StateChange[]; journey: Journey },
): RepositoryPlan {
  const { repo, books, time } = scene;
  const { before, after, cost, costByPhase } = journey;
  const rollback: RollbackFacts = {
    way: to.way,
    noted: new Date(time).toISOString(),
    fromCommit: repo.head ?? '',
    toCommit: target.commit.id,
    fromPhase: before.phase,
    toPhase: after.phase,
    cost,
    costByPhase,
  };
  const record = books.autopilot ? books.record : null;
  return {
    ...plan,
    checks: [
      ...plan.checks,
      ...(plan.details.saved?.length ? [] : [check('passed', 'no-uncommitted-changes')]),
      ...(state.some((change) => change.path === LEARNINGS)
        ? [check('passed', 'learnings-kept', { count: to.insights.length })]
        : []),
    ],
    steps: [...plan.steps, ...(record ? [historyAfterRollback(repo.root, record, rollback, time)] : [])],
    details: {
      ...plan.details,
      progress: { before, after },
      state: [...state, ...(record ? [{ kind: 'history' as const, path: HISTORY_SHOWN }] : [])],
      rollback,
      standing: { abandons: without(books.standing, to.standing), revives: without(to.standing, books.standing) },
    },
  };
}
