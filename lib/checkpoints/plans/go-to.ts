import { listCommits } from '../../git/commits';
import type { Commit } from '../../git/log';
import { treeOf } from '../../git/trees';
import { type Check, check } from '../../operations/plan';
import { reasonPlaceholder } from '../../operations/reason';
import { committedState, LEARNINGS, textsOf } from '../autopilot/files';
import { HISTORY_SHOWN, historyAfterRollback } from '../autopilot/history';
import { linesIn } from '../autopilot/markdown';
import { factsIn } from '../autopilot/phases';
import type { RollbackFacts } from '../details';
import { shortCommit } from '../names';
import { journeyTo } from '../progress';
import type { RequestOf } from '../requests';
import { livePhases, standingAt, standingTrailer, type Tag } from '../tags';
import { loopChecks } from './checks';
import { backupName, checkoutOf, isRecordKeeping, type Move, planMove } from './move';
import { stateAfter } from './rollback-state';
import { commitMessage, draftPlan, type RepositoryPlan, type Scene } from './scene';

export interface Target {
  name: string;
  commit: Commit;
  tag: Tag | undefined;
}

type Request = RequestOf<'checkpoint.rollback' | 'checkpoint.restore'>;

/** Makes the tree the target's, and brings Autopilot's state and history into line with that. */
export async function goTo(
  scene: Scene,
  request: Request,
  target: Target,
  checks: Check[],
  landing: Omit<NonNullable<Move['landing']>, 'message'>,
): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const head = repo.head ?? '';
  const [tree, standing, committed] = await Promise.all([
    treeOf(ctx, repo, target.commit.id),
    standingAt(ctx, repo, books.tags, target.commit.id),
    committedState(ctx, repo, target.commit.id),
  ]);
  const then = { tag: target.tag, phaseTags: livePhases(books.tags, standing), facts: factsIn(textsOf(committed)) };
  const journey = journeyTo(books, then);
  const { before, after } = journey;
  const empty = draftPlan(scene, request.kind);
  const draft = {
    ...empty,
    to: {
      version: target.name,
      time: target.tag?.time ?? target.commit.time,
      note: target.tag?.title ?? target.commit.subject,
    },
    details: { ...empty.details, progress: { before, after } },
  };
  const sameCode = (await checkoutOf(scene, { tree, keepsState: true, state: [] })).changes.length === 0;
  const moves = landing.reuse
    ? target.commit.id !== head && !(await isOwnRecord(scene, target))
    : after.phase !== null && [...books.phaseTags.keys()].some(journey.isLater);
  if (sameCode && !moves) return { ...draft, checks: [check('blocking', 'already-there', { target: target.name })] };

  const labels = {
    from: before.phase === null ? shortCommit(head) : `phase ${before.phase}`,
    to: target.tag?.phase || request.kind === 'checkpoint.restore' ? `phase ${after.phase}` : target.name,
  };
  if (request.kind === 'checkpoint.restore' && !after.phase) labels.to = target.name;
  const insights =
    request.kind === 'checkpoint.rollback'
      ? linesIn(request.insights ?? '')
          .map((line) => line.replace(/^\s*[-*]\s+/, '').trim())
          .filter(Boolean)
      : [];
  const state = await stateAfter(scene, {
    ...then,
    ...journey,
    committed,
    backup: backupName(scene),
    labels,
    insights,
  });
  const subject =
    request.kind === 'checkpoint.restore' ? `Restore ${target.name}` : `Rollback to ${labels.to} (from ${labels.from})`;
  const reached = landing.parents[0] === head ? books.standing.reached : standing.reached;
  const trailer = standingTrailer(books.tags, { reached, live: standing.live });
  const dirty = scene.status.filter(
    (change) => (change.staged || !change.untracked) && !isRecordKeeping(scene, change.path),
  );
  const plan = await planMove(
    scene,
    {
      ...draft,
      checks: [
        ...checks,
        ...loopChecks(scene),
        ...books.problems.map((problem): Check => ({ level: 'warning', ...problem })),
      ],
    },
    {
      tree,
      keepsState: true,
      state: state.edits,
      landing: {
        ...landing,
        message: commitMessage(scene, [subject, `Reason: ${reasonPlaceholder(scene.id)}`], trailer),
      },
      clearing: {
        also: dirty,
        save: request.saveWork || { label: 'saveWork', request: { ...request, saveWork: true } },
      },
    },
  );

  const facts: RollbackFacts = {
    fromCommit: head,
    toCommit: target.commit.id,
    fromPhase: before.phase,
    toPhase: after.phase,
    cost: journey.cost,
    costByPhase: journey.costByPhase,
  };
  const history =
    books.record && books.autopilot ? [historyAfterRollback(repo.root, books.record, facts, scene.time)] : [];
  const without = (a: Set<string>, b: Set<string>): string[] => [...a].filter((commit) => !b.has(commit));
  return {
    ...plan,
    checks: [
      ...plan.checks,
      ...(plan.details.saved?.length ? [] : [check('passed', 'no-uncommitted-changes')]),
      ...(state.changes.some((change) => change.path === LEARNINGS)
        ? [check('passed', 'learnings-kept', { count: insights.length })]
        : []),
    ],
    steps: [...plan.steps, ...history],
    details: {
      ...plan.details,
      state: [
        ...state.changes,
        ...(books.record && books.autopilot ? [{ kind: 'history' as const, path: HISTORY_SHOWN }] : []),
      ],
      rollback: facts,
      standing: {
        abandons: without(books.standing.live, standing.live),
        revives: without(standing.live, books.standing.live),
      },
    },
  };
}

/** Whether HEAD is only the commit in which an earlier hard rollback to this target recorded Autopilot's state. */
async function isOwnRecord({ ctx, repo }: Scene, target: Target): Promise<boolean> {
  const [own] = await listCommits(ctx, repo, ['--no-walk', '--grep=^Backstep-Operation: ', repo.head ?? '']);
  return own?.parents.join() === target.commit.id;
}
