import type { Context } from '../context';
import { diffFile, diffFiles, patchOf } from '../diff/files';
import { diffInTrees, diffTrees, patchInTrees, type TreePair } from '../diff/trees';
import type { FileDiff } from '../diff/types';
import { BackstepError } from '../errors';
import { statOf } from '../files/read';
import { scratchFolder, seeingScratch, shownStore } from '../git/scratch';
import type { TreeChange } from '../history/tree';
import { requireProject } from '../projects/registry';
import type { Plan } from './plan';

type Shown = 'id' | 'action' | 'subject' | 'from' | 'to' | 'checks' | 'kept' | 'undoable';

/** What the user is shown of a plan. */
export interface Preview extends Pick<Plan, Shown | 'details' | 'affects' | 'confirmWord' | 'scores' | 'proposedBy'> {
  files: FileDiff[];
}

export async function previewOf(ctx: Context, plan: Plan): Promise<Preview> {
  const { id, action, subject, from, to, checks, kept, undoable, details, affects, confirmWord, scores, proposedBy } =
    plan;
  const trees = treesOf(ctx, plan);
  const [stored, inGit] = await Promise.all([diffFiles(ctx, plan.changes), trees ? diffTrees(ctx, trees) : []]);
  const names = new Set(stored.map((file) => file.name));
  const files = [...inGit.filter((file) => !names.has(file.name)), ...stored];
  return {
    id,
    action,
    subject,
    from,
    to,
    checks,
    kept,
    undoable,
    details,
    affects,
    confirmWord,
    scores,
    proposedBy,
    files,
  };
}

export function changeIn(plan: Pick<Plan, 'changes'>, name: string): TreeChange {
  const change = plan.changes.find((each) => each.name === name);
  if (!change) throw new BackstepError('file-not-in-plan', { name });
  return change;
}

/** One file of a preview, whether its content is in Backstep's store or in git. */
export function fileOfPlan(ctx: Context, plan: Plan, name: string): Promise<FileDiff> {
  const trees = treesHolding(ctx, plan, name);
  return trees ? diffInTrees(ctx, trees, name) : diffFile(ctx, changeIn(plan, name));
}

export function patchOfPlan(ctx: Context, plan: Plan, name: string): Promise<string> {
  const trees = treesHolding(ctx, plan, name);
  return trees ? patchInTrees(ctx, trees, name) : patchOf(ctx, changeIn(plan, name));
}

function treesHolding(ctx: Context, plan: Plan, name: string): TreePair | undefined {
  return plan.changes.some((change) => change.name === name) ? undefined : treesOf(ctx, plan);
}

function treesOf(ctx: Context, { id, projectId, trees }: Plan): TreePair | undefined {
  // The stores expire with the plan. An operation that is still interrupted by then must stay recoverable.
  if (!trees || !statOf(scratchFolder(ctx, id))) return undefined;
  const git = seeingScratch(ctx, { root: requireProject(ctx, projectId).root }, id);
  return { ...trees, git: seeingScratch(ctx, git, shownStore(id)) };
}
