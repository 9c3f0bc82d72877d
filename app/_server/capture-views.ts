import { readAlerts } from '@/lib/capture/alerts';
import { hookStatus, settingsFileOf } from '@/lib/capture/hook-settings';
import { keptMegabytes } from '@/lib/capture/retention';
import type { Context } from '@/lib/context';
import { diffFile, diffFiles } from '@/lib/diff/files';
import type { TreeChange } from '@/lib/history/tree';
import { changeIn } from '@/lib/operations/preview';
import { changedSince } from '@/lib/plans/since';
import type { Project } from '@/lib/projects/project';
import { personalProject } from '@/lib/projects/registry';
import { historyById } from '@/lib/skills/find';
import { listSkills } from '@/lib/skills/list';
import { changesOf } from '@/lib/skills/review/changes';
import { editionAt } from '@/lib/skills/review/resolve';
import type { ViewParams, Views } from './views';

/** What differs between two versions of a skill or an instruction file. */
export async function versionChanges(
  ctx: Context,
  project: Project,
  { of = '', a = '', b = '' }: ViewParams,
): Promise<TreeChange[]> {
  const history = await historyById(ctx, project, of);
  return changesOf(ctx, await editionAt(ctx, history, a), await editionAt(ctx, history, b));
}

export const CAPTURE_VIEWS = {
  files: (ctx, project) => listSkills(ctx, project, 'file'),
  versions: async (ctx, project, params) => diffFiles(ctx, await versionChanges(ctx, project, params)),
  versionsFile: async (ctx, project, params) =>
    diffFile(ctx, changeIn({ changes: await versionChanges(ctx, project, params) }, params.file ?? '')),
  alerts: (ctx, project) => readAlerts(ctx, project),
  since: (ctx, project, { time }) => changedSince(ctx, project, Number(time)),
  hook: (ctx, project) => ({
    status: hookStatus(ctx, project),
    file: settingsFileOf(ctx, project),
    everywhere: !project.personal && hookStatus(ctx, personalProject(ctx)) === 'installed',
  }),
  keptSize: (ctx) => keptMegabytes(ctx),
} satisfies Views;
