import { BackstepError } from '../../errors';
import { countCommits, isAncestor, listCommits } from '../../git/commits';
import { findCommit } from '../../git/log';
import { isShallow } from '../../git/progress';
import { branchName } from '../../git/refs';
import { check, type Fix } from '../../operations/plan';
import { lackingCommits, requireBackup } from '../backups';
import type { CommitList } from '../details';
import { shortCommit, TAGS } from '../names';
import { requireCommit } from '../repository';
import type { RequestOf } from '../requests';
import { remoteChecks, repositoryChecks } from './checks';
import { goTo, type Target } from './go-to';
import { draftPlan, type RepositoryPlan, type Scene } from './scene';

const HARD_WORD = 'confirm';
const MOST_COMMITS_LISTED = 100;

export async function planRollback(scene: Scene, request: RequestOf<'checkpoint.rollback'>): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const refusals = repositoryChecks(scene);
  if (!repo.head) return { ...draftPlan(scene, request.kind), to: { version: request.target }, checks: refusals };
  const target = await findTarget(scene, request.target);
  const range = [repo.head, `^${target.commit.id}`];
  const [inPast, remote, commits, merges] = await Promise.all([
    isAncestor(ctx, repo, target.commit.id, repo.head),
    remoteChecks(scene, request, target.commit.id),
    commitsIn(scene, range),
    request.hard ? 0 : countCommits(ctx, repo, ['--merges', ...range]),
  ]);
  const params = { target: target.name };
  const abandoned = target.tag && !books.standing.live.has(target.commit.id);
  const checks = [
    ...refusals,
    inPast && !abandoned
      ? check('passed', 'target-in-past', params)
      : check('warning', abandoned ? 'target-abandoned' : 'target-elsewhere', params),
    ...remote,
    ...(merges > 0 ? [check('warning', 'merges-stay-merged', { count: merges })] : []),
    ...(request.hard ? [check('warning', 'hard-moves-branch', { branch: branchName(scene.branch ?? '') })] : []),
  ];
  const plan = await goTo(scene, request, target, checks, {
    parents: [request.hard ? target.commit.id : repo.head],
    reuse: request.hard ?? false,
  });
  return {
    ...plan,
    ...(request.hard && plan.details.backup && { confirmWord: HARD_WORD }),
    details: { ...plan.details, hard: request.hard ?? false, commits },
  };
}

/** The branch gets the backup's files, and its commits too if it lacks them. Commits made since stay in its history. */
export async function planRestore(scene: Scene, request: RequestOf<'checkpoint.restore'>): Promise<RepositoryPlan> {
  const { ctx, repo, books } = scene;
  const backup = await requireBackup(ctx, repo, books.operations, request.backup);
  const refusals = repositoryChecks(scene);
  if (!repo.head) return { ...draftPlan(scene, request.kind), to: { version: backup.name }, checks: refusals };
  const [commit, contained, ahead, commits] = await Promise.all([
    requireCommit(ctx, repo, backup.commit),
    isAncestor(ctx, repo, backup.commit, repo.head),
    isAncestor(ctx, repo, repo.head, backup.commit),
    lackingCommits(ctx, repo, backup, MOST_COMMITS_LISTED),
  ]);
  const undo: Fix = { label: 'undoInstead', request: { kind: 'undo', operation: backup.operation ?? '' } };
  const checks = [
    ...refusals,
    ...(backup.branch && scene.branch && backup.branch !== branchName(scene.branch)
      ? [check('warning', 'backup-of-other-branch', { name: backup.name, branch: backup.branch })]
      : []),
    ...(backup.undoable ? [check('warning', 'undo-keeps-more', {}, undo)] : []),
  ];
  const parents = ahead ? [backup.commit] : [repo.head, ...(contained ? [] : [backup.commit])];
  const plan = await goTo(scene, request, { name: backup.name, commit, tag: undefined }, checks, {
    parents,
    reuse: ahead,
  });
  return { ...plan, details: { ...plan.details, commits } };
}

/** A phase's number is never read as the start of a commit's id, and a tag comes before a branch of its name. */
async function findTarget({ ctx, repo, books }: Scene, given: string): Promise<Target> {
  const phase = /^(?:phase[ -]?)?(\d{1,3})$/i.exec(given.normalize('NFKC').trim())?.[1];
  const tag = books.tags.find((each) =>
    phase ? each.phase === Number(phase) : [given, `autopilot/${given}`, given.replace(TAGS, '')].includes(each.name),
  );
  if (phase && !tag) throw new BackstepError('no-phase-checkpoint', { phase: Number(phase) });
  const commit = tag ? await findCommit(ctx, repo, tag.commit) : await findCommit(ctx, repo, given);
  if (!commit) throw new BackstepError('revision-not-found', { revision: given });
  const plainName = !commit.id.startsWith(given.toLowerCase()) && !/^HEAD$|[~^@:]/.test(given);
  return { name: tag?.name ?? (plainName ? given : shortCommit(commit.id)), commit, tag };
}

export async function commitsIn({ ctx, repo }: Scene, range: string[]): Promise<CommitList> {
  const [listed, count] = await Promise.all([
    listCommits(ctx, repo, [`-${MOST_COMMITS_LISTED}`, ...range]),
    countCommits(ctx, repo, range),
  ]);
  return { listed, count: isShallow(repo.root) ? null : count };
}
