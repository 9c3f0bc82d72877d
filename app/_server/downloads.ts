import { exportChain, exportCsv } from '@/lib/audit/export';
import { comparePatch } from '@/lib/checkpoints/compare';
import { patchOf } from '@/lib/diff/files';
import { BackstepError } from '@/lib/errors';
import { loadBytes } from '@/lib/history/contents';
import { fileIn } from '@/lib/history/tree';
import { changeIn, patchOfPlan } from '@/lib/operations/preview';
import { requirePlan } from '@/lib/operations/store';
import { requireDraft } from '@/lib/skills/review/drafts';
import { changesIn, filterIn } from './audit-views';
import { versionChanges } from './capture-views';
import { fileResponse, streamedResponse } from './responses';
import { comparedChange } from './review-views';
import { RULE_DOWNLOADS } from './rule-views';
import type { Views } from './views';

/** Everything that the dashboard offers as a file. */
export const DOWNLOADS = {
  planPatch: async (ctx, project, { plan = '', file = '' }) =>
    fileResponse(`${file}.patch`, await patchOfPlan(ctx, requirePlan(ctx, project.id, plan), file)),
  pointsPatch: async (ctx, project, { from, to = '', file = '' }) =>
    fileResponse(`${file}.patch`, await comparePatch(ctx, project, { from, to, file })),
  versionsPatch: async (ctx, project, { file = '', ...pair }) =>
    fileResponse(
      `${file}.patch`,
      await patchOf(ctx, changeIn({ changes: await versionChanges(ctx, project, pair) }, file)),
    ),
  comparedPatch: async (ctx, project, params) =>
    fileResponse(`${params.file}.patch`, await patchOf(ctx, await comparedChange(ctx, project, params))),
  ...RULE_DOWNLOADS,
  auditPatch: async (ctx, _, { file = '', ...params }) =>
    fileResponse(`${file}.patch`, await (await changesIn(ctx, params)).patch(file)),
  auditCsv: async (ctx, _, params) => streamedResponse('audit.csv', exportCsv(ctx, await filterIn(ctx, params))),
  auditChain: (ctx, project) => streamedResponse(`${project.name}-audit.jsonl`, exportChain(ctx, project)),
  async draftFile(ctx, project, { draft = '', file = '' }) {
    const found = fileIn(requireDraft(ctx, project, draft).tree, file);
    if (!found) throw new BackstepError('file-not-in-plan', { name: file });
    return fileResponse(file, loadBytes(ctx, found.hash));
  },
} satisfies Views<Promise<Response>>;

export type DownloadName = keyof typeof DOWNLOADS;
