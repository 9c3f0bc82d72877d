import { selectOperation } from '@/db/queries/operations';
import type { Context } from '../context';
import { diffInTrees, diffTrees, patchInTrees } from '../diff/trees';
import type { FileDiff } from '../diff/types';
import { BackstepError } from '../errors';
import { statOf } from '../files/read';
import { findCommit } from '../git/log';
import { findRepoRoot, openRepo } from '../git/repo';
import { scratchFolder } from '../git/scratch';
import { fileOfPlan, patchOfPlan, previewOf } from '../operations/preview';
import { requireRights } from '../operations/rights';
import { requireProject } from '../projects/registry';
import type { BareEntry } from './read';

export interface EntryChanges {
  files: () => Promise<FileDiff[]>;
  file: (name: string) => Promise<FileDiff>;
  patch: (name: string) => Promise<string>;
}

/**
 * What an entry changed, or would have: from its stored plan, or else from its commits if this clone has them. Content
 * is never shared, so of a teammate's skill there is nothing to show.
 */
export async function changesOf(ctx: Context, entry: BareEntry): Promise<EntryChanges> {
  const plan = entry.source === 'own' && !entry.about ? selectOperation(ctx.db, entry.operation)?.plan : undefined;
  if (plan) requireRights(ctx, plan, 'auditor');
  if (plan && (!plan.trees || statOf(scratchFolder(ctx, plan.id))))
    return {
      files: async () => (await previewOf(ctx, plan)).files,
      file: (name) => fileOfPlan(ctx, plan, name),
      patch: (name) => patchOfPlan(ctx, plan, name),
    };
  const { before, after } = entry.commits ?? {};
  const { root } = requireProject(ctx, entry.projectId);
  if (!before || !after || findRepoRoot(root) !== root) throw new BackstepError('changes-not-here');
  const trees = { git: await openRepo(ctx, root), before, after };
  const found = await Promise.all([before, after].map((commit) => findCommit(ctx, trees.git, commit)));
  if (found.includes(null)) throw new BackstepError('changes-not-fetched');
  return {
    files: () => diffTrees(ctx, trees),
    file: (name) => diffInTrees(ctx, trees, name),
    patch: (name) => patchInTrees(ctx, trees, name),
  };
}
