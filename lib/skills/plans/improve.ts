import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { decodeText } from '../../files/text';
import { loadBytes } from '../../history/contents';
import { changesBetween, type Tree } from '../../history/tree';
import type { Version } from '../../history/version';
import { type Check, check, type Plan } from '../../operations/plan';
import type { Project } from '../../projects/project';
import { compareRatings } from '../../scoring/comparison';
import { factsFrom } from '../../scoring/evaluation';
import { isVersionName } from '../manifest/numbering';
import { draftEdition, requireDraft } from '../review/drafts';
import { assess, openWorkbench, rivalOf } from '../review/improve';
import { openResolver } from '../review/resolve';
import { emptyPlan } from './base';
import { planRestore } from './rollback';

/** Makes a stored proposal the skill's next version. It is assessed again here, so nothing that a caller says is trusted. */
export async function planImprovement(ctx: Context, project: Project, ref: string): Promise<Plan> {
  const stored = requireDraft(ctx, project, ref);
  const { proposal, origin } = stored;
  const bench = proposal && (await openWorkbench(ctx, await openResolver(ctx, project), proposal.base));
  if (!proposal || !origin || !bench?.history) throw new BackstepError('download-only');
  const { history, base, scorer } = bench;
  const { target, scores, objections, evaluation } = await assess(bench, draftEdition(ctx, ref, stored), proposal);
  const rival = rivalOf(bench);
  const live = rival && (await (proposal.source === 'model' ? scorer.judge(rival) : scorer.check(rival)));
  const draft: Plan = {
    ...emptyPlan(history, 'skill.improve'),
    to: { version: null, note: proposal.note ?? undefined },
    scores: live ? compareRatings(live, evaluation) : scores,
    checks: [
      ...objections.map((objection): Check => ({ level: 'blocking', ...objection })),
      ...(rival ? [check('warning', 'starts-from-other', { version: base.label })] : []),
      ...addressChecks(ctx, base.tree, stored.tree),
    ],
  };
  // A version that held only the main file still speaks for the others that the proposal edits.
  const edited = new Set([stored.entry, ...changesBetween(base.tree, stored.tree).map(({ name }) => name)]);
  const tree = stored.tree.filter(({ name }) => origin.scope !== 'entry' || edited.has(name));
  const version: Version = {
    id: base.label,
    source: origin.source,
    scope: origin.scope,
    time: ctx.now(),
    tree,
    facts: {},
  };
  // Live content that no manifest version holds is saved as one first, and that is then the parent.
  const parent = origin.parent && (rival || isVersionName(origin.parent)) ? origin.parent : undefined;
  const facts = {
    trigger: 'eval-improve',
    dimensions: target ? [target] : [],
    parent,
    note: proposal.note ?? undefined,
  };
  return planRestore(ctx, history, draft, version, { ...facts, ...factsFrom(evaluation) });
}

/** An address that a rewrite brings in is where a skill would start to fetch from, or send to. */
function addressChecks(ctx: Context, base: Tree, proposal: Tree): Check[] {
  const addresses = (side: 'before' | 'after'): string[] =>
    changesBetween(base, proposal).flatMap((change) => {
      const hash = change[side]?.hash;
      return (hash && decodeText(loadBytes(ctx, hash)).match(/https?:\/\/[^\s<>"'`)\]]{0,200}[\w/]/g)) || [];
    });
  const known = new Set(addresses('before'));
  const added = [...new Set(addresses('after'))].filter((address) => !known.has(address));
  return added.length > 0
    ? [check('warning', 'new-addresses', { count: added.length, addresses: added.slice(0, 5).join(', ') })]
    : [];
}
