import { type OperationSummary, selectOperation } from '@/db/queries/operations';
import { unique } from '../../collections';
import { isAncestor } from '../../git/commits';
import { loadBytes } from '../../history/contents';
import { isText, phaseOfFile, RESUME_NOTES, TRANSPONDER } from '../autopilot/files';
import { hasBegun } from '../books';
import type { StateChange } from '../details';
import type { Reach, Then } from '../progress';
import { undoneAmong } from '../rollbacks';
import type { Scene } from './scene';

// Git may not hold Autopilot's files, but each rollback saved those that it changed.

/** Texts by path; null for a file that was not there. */
export type Revived = Map<string, string | null>;

/** The files of the phases that come back at `target`. With `left`, which started from there, its position files too. */
export async function revivedFiles(
  scene: Scene,
  target: string,
  to: Then & Reach,
  left: OperationSummary | undefined,
): Promise<Revived> {
  if (!to.revives && !left) return new Map();
  const { operations, phaseTags } = scene.books;
  const isUndone = undoneAmong(operations);
  const rollbacks = operations.filter(({ id, details, undoes }) => details?.rollback && !undoes && !isUndone(id));
  const phases = unique(
    rollbacks.flatMap(({ details }) => details?.state ?? []).flatMap(({ path }) => phaseOfFile(path) ?? []),
  );
  const files = left ? savedBy(scene, left, (file) => [TRANSPONDER, ...RESUME_NOTES].includes(file)) : [];
  for (const phase of phases) {
    const tag = to.phaseTags.get(phase);
    if (to.isLater(phase) || (tag && phaseTags.has(phase))) continue;
    const taker = await takerOf(scene, rollbacks, phase, tag?.commit ?? target);
    if (taker) files.push(...savedBy(scene, taker, (file) => phaseOfFile(file) === phase));
  }
  return new Map(files);
}

/** The rollback that took away the attempt at a phase that `commit` has: the first to change its files since. */
async function takerOf(
  { ctx, repo, books }: Scene,
  rollbacks: OperationSummary[],
  phase: number,
  commit: string,
): Promise<OperationSummary | undefined> {
  const changesOf = ({ details }: OperationSummary): StateChange[] =>
    details?.state?.filter(({ path }) => phaseOfFile(path) === phase) ?? [];
  for (const rollback of rollbacks.filter((each) => changesOf(each).length > 0)) {
    const from = rollback.details?.rollback?.fromCommit ?? '';
    if (await isAncestor(ctx, repo, commit, from).catch(() => false)) return rollback;
  }
  // After one hard rollback, the next starts from a commit that is earlier than the target.
  return hasBegun(books.facts.phases.get(phase))
    ? undefined
    : rollbacks.findLast((each) => changesOf(each).some(({ kind }) => kind !== 'restored'));
}

function savedBy(
  { ctx }: Scene,
  { id }: OperationSummary,
  wanted: (file: string) => boolean,
): [string, string | null][] {
  return (selectOperation(ctx.db, id)?.plan.steps ?? []).flatMap((step): [string, string | null][] => {
    if (step.kind !== 'file' || !wanted(step.path)) return [];
    const bytes = step.before && loadBytes(ctx, step.before.hash);
    return bytes && !isText(bytes) ? [] : [[step.path, bytes?.toString() ?? null]];
  });
}
