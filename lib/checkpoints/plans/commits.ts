import { BackstepError } from '../../errors';
import { isAncestor, type ListedCommit, listCommits, recordedParents } from '../../git/commits';
import { treeOf } from '../../git/trees';
import { type Check, check, firstBlocker } from '../../operations/plan';
import { reasonPlaceholder } from '../../operations/reason';
import { shortId } from '../../operations/store';
import { STATE } from '../autopilot/files';
import { commitsApart, requireBackup } from '../backups';
import { turnsAmong } from '../line';
import { shortCommit, taskId } from '../names';
import { requireCommit } from '../repository';
import type { RequestOf } from '../requests';
import { isRollbackTurn } from '../rollbacks';
import { loopChecks, repositoryChecks } from './checks';
import { saveOrAsk } from './clearing';
import { mergePatches, type Patch } from './conflicts';
import { checkoutOf, isRecordKeeping, planMove } from './move';
import { commitMessage, draftPlan, type RepositoryPlan, type Scene } from './scene';
import type { StateEdit } from './state-edits';
import { commitsOfTask, stateWithout } from './tasks';

// Taking back, or bringing back, single commits. A merge counts as its change against its first parent.

export async function planRevert(scene: Scene, request: RequestOf<'checkpoint.revert'>): Promise<RepositoryPlan> {
  const { ctx, repo } = scene;
  if (!repo.head) return { ...draftPlan(scene, request.kind), checks: repositoryChecks(scene) };
  const task = taskId(request.target.normalize('NFKC').trim());
  const commits = task
    ? await commitsOfTask(scene, task)
    : await listCommits(ctx, repo, ['--no-walk', (await requireCommit(ctx, repo, request.target)).id]);
  const [newest] = commits;
  if (!newest) throw new BackstepError('task-not-found', { task: task ?? '' });
  const name = task ? `task ${task}` : shortCommit(newest.id);
  const refusal = await turnRefusal(scene, newest);
  if (refusal)
    return { ...draftPlan(scene, request.kind), to: { version: name, note: newest.subject }, checks: [refusal] };
  const state = task ? await stateWithout(scene, task) : [];
  const plan = await applyCommits(scene, request, commits, {
    name,
    checks: (await isAncestor(ctx, repo, newest.id, repo.head))
      ? []
      : [check('blocking', 'not-on-branch', { target: name })],
    paragraphs: [
      task ? `Revert task ${task}` : `Revert "${newest.subject}"`,
      commits.map(({ id }) => `This reverts commit ${id}.`).join('\n'),
    ],
    state,
  });
  return {
    ...plan,
    details: { ...plan.details, state: state.map(({ path }) => ({ kind: path === STATE ? 'state' : 'reset', path })) },
  };
}

/** Reverting a rollback's commit would bring back the code alone, without the checkpoints, state and costs. */
async function turnRefusal({ ctx, repo, books }: Scene, commit: ListedCommit): Promise<Check | null> {
  const turn = (await turnsAmong(ctx, repo, [commit])).get(commit.id);
  if (!turn || !isRollbackTurn(turn, books.operations)) return null;
  const made = books.operations.find(({ id }) => id === turn.operation);
  const target = shortCommit(commit.id);
  if (made && !made.undoneBy)
    return check(
      'blocking',
      'revert-needs-undo',
      { target, id: shortId(made.id) },
      { label: 'undoInstead', request: { kind: 'undo', operation: made.id } },
    );
  const before = shortCommit(made?.details?.rollback?.fromCommit ?? commit.parents[0] ?? commit.id);
  return check(
    'blocking',
    'revert-needs-forward',
    { target, before },
    { label: 'goForward', request: { kind: 'checkpoint.rollback', target: before } },
  );
}

export async function planPick(scene: Scene, request: RequestOf<'checkpoint.pick'>): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const backup = await requireBackup(ctx, repo, books.operations, request.backup);
  if (!repo.head) return { ...draftPlan(scene, request.kind), checks: repositoryChecks(scene) };
  const chosen = new Set<string>();
  for (const revision of request.commits) chosen.add((await requireCommit(ctx, repo, revision)).id);
  const { commits: held } = await commitsApart(ctx, repo, backup);
  const commits = held.filter((commit) => chosen.has(commit.id));
  const stray = [...chosen].find((id) => !commits.some((commit) => commit.id === id));
  if (stray) throw new BackstepError('not-in-backup', { commit: shortCommit(stray), name: backup.name });
  if (commits.length === 0)
    return {
      ...draftPlan(scene, request.kind),
      to: { version: backup.name },
      checks: [check('blocking', 'no-commits-chosen')],
    };
  const lines = commits
    .toReversed()
    .map(({ id, subject, author }) => `${subject} (${author}, cherry picked from commit ${id})`);
  return applyCommits(scene, request, commits, {
    name: backup.name,
    checks: [],
    paragraphs: [
      commits.length === 1 ? (commits[0]?.subject ?? '') : `Bring back ${commits.length} commits from ${backup.name}`,
      lines.join('\n'),
    ],
    state: [],
  });
}

async function applyCommits(
  scene: Scene,
  request: RequestOf<'checkpoint.revert' | 'checkpoint.pick'>,
  commits: ListedCommit[],
  { name, checks, paragraphs, state }: { name: string; checks: Check[]; paragraphs: string[]; state: StateEdit[] },
): Promise<RepositoryPlan> {
  const { ctx, repo } = scene;
  const reverting = request.kind === 'checkpoint.revert';
  const empty = draftPlan(scene, request.kind);
  const draft = {
    ...empty,
    to: { version: name, note: commits[0]?.subject },
    details: { ...empty.details, commits: { count: commits.length, listed: commits } },
  };
  const patches: Patch[] = [];
  for (const { id, parents } of reverting ? commits : commits.toReversed()) {
    // At the edge of a shallow clone a commit looks like the first, and reverting it would remove every file.
    if (parents.length === 0 && (await recordedParents(ctx, repo, id)).length > 0)
      return { ...draft, checks: [check('blocking', 'shallow-boundary', { commit: shortCommit(id) })] };
    const [own, parent] = await Promise.all([treeOf(ctx, repo, id), treeOf(ctx, repo, parents[0] ?? null)]);
    patches.push(reverting ? { base: own, incoming: parent } : { base: parent, incoming: own });
  }
  const merge = await mergePatches(scene, scene.tree, patches, request.resolutions, (file) =>
    isRecordKeeping(scene, file),
  );
  const move = { tree: merge.tree, keepsState: true, state };
  const idle = !firstBlocker(merge) && (await checkoutOf(scene, move)).changes.length === 0;
  return planMove(
    scene,
    {
      ...draft,
      checks: [
        ...repositoryChecks(scene),
        ...checks,
        ...(idle ? [check('blocking', 'no-effect')] : []),
        ...merge.checks,
        ...loopChecks(scene),
      ],
      details: { ...draft.details, conflicts: merge.conflicts },
    },
    {
      ...move,
      landing: {
        parents: [repo.head ?? ''],
        message: commitMessage(scene, [...paragraphs, `Reason: ${reasonPlaceholder(scene.id)}`]),
      },
      clearing: { also: [], save: saveOrAsk(request) },
    },
  );
}
