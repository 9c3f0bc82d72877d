import path from 'node:path';
import { statOf } from '../../files/read';
import { hasIdentity } from '../../git/commit';
import { countCommits } from '../../git/commits';
import { unfinishedCommand } from '../../git/progress';
import { branchName, gitDirsOf } from '../../git/refs';
import { remotesOf } from '../../git/repo';
import { type Check, check } from '../../operations/plan';
import { lockParams } from '../../operations/worktree/index-lock';
import { runningLoop } from '../autopilot/files';
import type { RequestOf } from '../requests';
import { naming, type Scene } from './scene';

/** A lock younger than this is most likely some editor's `git status`, and confirming waits for it. */
const BRIEF_LOCK_SECONDS = 2;

/** What stands against any change to the branch. */
export function repositoryChecks({ ctx, repo, branch, status }: Scene, { unborn = false } = {}): Check[] {
  const command = unfinishedCommand(ctx, repo.root);
  if (command) return [check('blocking', 'git-in-progress', { command })];
  if (!branch)
    return [check('blocking', 'detached-head', {}, { label: 'createBranch', request: { kind: 'checkpoint.branch' } })];
  if (!repo.head && !unborn)
    return [check('blocking', 'no-commits', {}, { label: 'firstCommit', request: { kind: 'checkpoint.create' } })];
  const conflicted = status.filter((change) => change.conflicted).map((change) => change.path);
  if (conflicted.length > 0) return [check('blocking', 'unmerged-files', naming(conflicted))];
  const lock = path.join(gitDirsOf(repo.root).own, 'index.lock');
  return statOf(lock) && lockParams(lock).seconds >= BRIEF_LOCK_SECONDS
    ? [check('blocking', 'index-locked', lockParams(lock))]
    : [];
}

export function loopChecks({ repo }: Scene): Check[] {
  const pid = runningLoop(repo.root);
  return pid === null ? [] : [check('blocking', 'loop-running', { pid: String(pid) })];
}

export async function identityChecks({ ctx, repo }: Scene): Promise<Check[]> {
  return (await hasIdentity(ctx, repo)) ? [] : [check('blocking', 'no-identity')];
}

/** Unpushed work on the main branch blocks until it is accepted. Pushed work is what a hard rollback must warn of. */
export async function remoteChecks(
  scene: Scene,
  request: RequestOf<'checkpoint.rollback'>,
  target: string,
): Promise<Check[]> {
  const { ctx, repo } = scene;
  const remotes = remotesOf(repo);
  if (remotes.length === 0 || !repo.head || !scene.branch) return [];
  const branch = branchName(scene.branch);
  const local = [repo.head, '--not', '--remotes'];
  const [unpushed, leaving, leavingUnpushed] = await Promise.all([
    ['main', 'master'].includes(branch)
      ? countCommits(ctx, repo, ['--invert-grep', '--grep=^Backstep-Operation: ', ...local])
      : 0,
    countCommits(ctx, repo, [`^${target}`, repo.head]),
    countCommits(ctx, repo, [`^${target}`, ...local]),
  ]);
  const checks: Check[] = [];
  const params = { count: unpushed, branch };
  if (unpushed > 0 && request.allowUnpushed) checks.push(check('passed', 'unpushed-accepted', params));
  else if (unpushed > 0)
    checks.push({
      ...check('blocking', 'unpushed-commits', params, {
        label: 'allowUnpushed',
        request: { ...request, allowUnpushed: true },
      }),
      otherFix: { label: 'createBranch', request: { kind: 'checkpoint.branch' } },
    });
  const pushed = {
    count: leaving - leavingUnpushed,
    branch,
    remote: repo.config.get(`branch.${branch}.remote`) ?? remotes[0] ?? '',
  };
  if (pushed.count > 0 && request.hard)
    checks.push(check('warning', 'hard-on-pushed', pushed, { label: 'soft', request: { ...request, hard: false } }));
  else if (pushed.count > 0) checks.push(check('warning', 'tell-the-team', pushed));
  return checks;
}
