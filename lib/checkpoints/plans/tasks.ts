import { isAncestor, type ListedCommit, listCommits } from '../../git/commits';
import { findCommit } from '../../git/log';
import { PROGRESS, phaseOfFile, RESUME_NOTES, STATE } from '../autopilot/files';
import { linesIn, outlineOf } from '../autopilot/markdown';
import { resetTask } from '../autopilot/reset';
import { stateWithRevertedTask } from '../autopilot/texts';
import { taskId, taskOfSubject } from '../names';
import type { Scene } from './scene';
import { committing, type StateEdit } from './state-edits';

/** Newest first: those whose subject names the task, back to where it was last taken out; else what Autopilot's files name. */
export async function commitsOfTask(scene: Scene, task: string): Promise<ListedCommit[]> {
  const { ctx, repo, books } = scene;
  const pattern = `--grep=\\[0*${task.replace('.', '\\.0*')}\\]`;
  const found = await listCommits(ctx, repo, [
    '--basic-regexp',
    '--topo-order',
    pattern,
    `--grep=^Revert task ${task}$`,
    repo.head ?? '',
  ]);
  const reverted = found.findIndex((commit, at) => at > 0 && commit.subject === `Revert task ${task}`);
  const named = found
    .slice(0, reverted < 0 ? undefined : reverted)
    .filter((commit) => taskOfSubject(commit.subject) === task);
  const lastRollback = books.operations.findLast(
    ({ details, undoneBy, undoes }) => details?.rollback && !undoneBy && !undoes,
  )?.details?.rollback;
  const redone: ListedCommit[] = [];
  for (const commit of named)
    if (!lastRollback || !(await isAncestor(ctx, repo, commit.id, lastRollback.fromCommit).catch(() => false)))
      redone.push(commit);
  if (named.length > 0) return redone.length > 0 ? redone : named;
  for (const hash of recordedHashes(scene, task)) {
    const commit = await findCommit(ctx, repo, hash);
    if (commit) return listCommits(ctx, repo, ['--no-walk', commit.id]);
  }
  return [];
}

function recordedHashes({ books: { facts, texts } }: Scene, task: string): string[] {
  const inPhases = [...facts.phases.values()].flatMap((phase) => phase.tasks).filter((each) => each.id === task);
  const inTables = RESUME_NOTES.flatMap((file) => outlineOf(texts.get(file) ?? '')).filter(
    ({ row }) => taskId(row?.get('task') ?? '') === task,
  );
  const entries = (texts.get(PROGRESS) ?? '')
    .split(/^#{2,3} /m)
    .filter((entry) => taskId(/Task (\d+\.\d+)/.exec(entry)?.[1] ?? '') === task);
  const cells = [
    ...inPhases.map((each) => each.commit),
    ...entries.reverse().map((entry) => linesIn(entry).find((line) => /^\W*Commit/.test(line))),
    ...inTables.map(({ row }) => row?.get('commit')),
  ];
  return cells.flatMap((cell) => /\b[0-9a-f]{7,64}\b/.exec(cell ?? '')?.[0] ?? []);
}

/** The task is pending again in its phase's files, and the state file says how to run it. */
export async function stateWithout(scene: Scene, task: string): Promise<StateEdit[]> {
  const { books, time } = scene;
  if (!books.autopilot) return [];
  const files = new Map<string, Buffer>();
  for (const [file, text] of books.texts) {
    const reset =
      phaseOfFile(file) === Number.parseInt(task, 10) && file.endsWith('.md') ? resetTask(text, task) : text;
    if (reset !== text) files.set(file, Buffer.from(reset));
  }
  if (!books.problems.some((problem) => problem.params.path === STATE))
    files.set(
      STATE,
      Buffer.from(stateWithRevertedTask(books.texts.get(STATE) ?? '', task, new Date(time).toISOString())),
    );
  return committing(scene, files);
}
