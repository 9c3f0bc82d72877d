import { makePlan } from '@/lib/plans';
import { pinEdition } from '@/lib/skills/review/drafts';
import { assess, openWorkbench, startingTexts, storeProposal, withTexts } from '@/lib/skills/review/improve';
import { openResolver } from '@/lib/skills/review/resolve';

/** The dashboard's editor, opened on `ref`. */
export async function editor(ws, ref) {
  const draft = await pinEdition(ws.ctx, ws.project, await (await openResolver(ws.ctx, ws.project)).resolve(ref));
  const bench = async () => openWorkbench(ws.ctx, await openResolver(ws.ctx, ws.project), draft);
  return {
    start: await startingTexts(await bench()),
    assess: async (texts, target) =>
      assess(await bench(), await withTexts(await bench(), texts), { source: 'checks', target }),
    async plan(texts, target) {
      const proposal = await storeProposal(await bench(), { texts, target, source: 'checks' }, null);
      return makePlan(ws.ctx, ws.project, { kind: 'skill.improve', proposal });
    },
  };
}
