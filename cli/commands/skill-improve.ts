import { BackstepError } from '@/lib/errors';
import { plainText, requireText } from '@/lib/files/text';
import { makePlan } from '@/lib/plans';
import { type Dimension, weakestOf } from '@/lib/scoring/dimensions';
import { contentOf } from '@/lib/scoring/specimen';
import { pinEdition } from '@/lib/skills/review/drafts';
import type { Edition } from '@/lib/skills/review/edition';
import {
  type Assessment,
  type Attempt,
  assess,
  openWorkbench,
  rewriteByModel,
  startingTexts,
  storeProposal,
  targetRaised,
  type Workbench,
  withTexts,
} from '@/lib/skills/review/improve';
import { openResolver } from '@/lib/skills/review/resolve';
import { t } from '@/messages';
import { describeFinding, dimensionLabel, scoreSummary } from '@/messages/scores';
import { carryOut } from '../change';
import { findingLines } from '../findings';
import type { Flags } from '../flags';
import { type Invocation, invoke, isInteractive } from '../invocation';
import { noticeLines, printAside, printFile, printJson } from '../output';
import { choose } from '../prompt';
import type { ModelOption } from './skill-eval';

interface Options extends ModelOption {
  dimension?: Dimension;
  from?: string;
}

interface Proposal extends Attempt {
  summary: string | null;
  /** It is Backstep's own fixes and no target was named, so it counts for whatever they raise. */
  retargets?: boolean;
}

export async function improve(flags: Flags, ref: string, options: Options): Promise<void> {
  const invocation = await invoke(flags);
  const { resolve } = await openResolver(invocation.ctx, invocation.project, invocation.cwd);
  await improveEdition(invocation, await resolve(ref), options);
}

export async function improveEdition(invocation: Invocation, edition: Edition, options: Options): Promise<void> {
  const { ctx, cwd, flags } = invocation;
  const project = edition.history?.project ?? invocation.project;
  const bench = await openWorkbench(
    ctx,
    await openResolver(ctx, project, cwd),
    await pinEdition(ctx, project, edition),
  );
  const proposal = await propose(bench, options);
  const measure = async (): Promise<Assessment> => {
    const specimen = await withTexts(bench, proposal.texts);
    const first = await assess(bench, specimen, proposal);
    const target = proposal.retargets && targetRaised(first);
    return target && target !== first.target ? assess(bench, specimen, { ...proposal, target }) : first;
  };
  let assessment = await measure();
  if (!flags.json) printAssessment(assessment);
  while (isInteractive(flags) && assessment.target && (await edited(proposal, assessment, bench.base.entry))) {
    assessment = await measure();
    printAssessment(assessment);
  }
  const { target, objections, scores } = assessment;
  const [objection] = objections;
  if (objection || !target) throw new BackstepError(objection?.code ?? 'nothing-to-improve', objection?.params);

  if (!bench.history) {
    if (flags.json) return printJson({ outcome: 'proposed', target, scores, texts: proposal.texts });
    printAside(t('cli.proposalOnly'));
    return printFile(proposal.texts[bench.base.entry] ?? '');
  }
  const ref = await storeProposal(bench, { ...proposal, target }, proposal.summary);
  await carryOut(invocation, await makePlan(ctx, project, { kind: 'skill.improve', proposal: ref }));
}

async function propose(bench: Workbench, { model, dimension: target, from }: Options): Promise<Proposal> {
  const source = model && bench.scorer.model ? 'model' : 'checks';
  if (source === 'model') printAside(t('cli.asking', { model: bench.scorer.model ?? '', version: bench.base.label }));
  const { originals, texts, fixed } = await startingTexts(bench);
  if (from !== undefined) {
    const { files, entry } = await contentOf(await bench.resolver.resolve(from));
    const text = plainText(requireText(from, files.find(({ name }) => name === entry)?.bytes));
    return { texts: { ...originals, [bench.base.entry]: text }, target, source, summary: null };
  }
  if (source === 'model') return rewriteByModel(bench, { texts: originals, target });
  if (fixed.length > 0)
    printAside(
      t('common.fixedMechanically', { count: fixed.length }),
      fixed.map((finding) => `  ${describeFinding(t, finding).message}`),
    );
  return { texts, target, source, summary: null, retargets: !target && fixed.length > 0 };
}

/** What is left to fix under the target, and under the weakest dimension where that is another. */
function worthFixing({ target, scores, findings }: Assessment): Assessment['findings'] {
  const weakest = weakestOf(scores.dimensions.map(({ b }) => b));
  return findings.filter(
    ({ change, dimension }) => change === 'appeared' || (change === 'stayed' && [target, weakest].includes(dimension)),
  );
}

function printAssessment(assessment: Assessment): void {
  const { target, scores } = assessment;
  printAside(
    target ? [t('cli.target', { dimension: dimensionLabel(t, target) })] : [],
    scoreSummary(t, scores),
    findingLines(t('common.findings.remaining'), worthFixing(assessment), { withFix: true }),
  );
}

/** Offers the user's editor, and returns whether it was used. */
async function edited({ texts }: Proposal, assessment: Assessment, entry: string): Promise<boolean> {
  const { objections } = assessment;
  printAside(
    '',
    objections.flatMap((objection) => noticeLines('!', objection)),
  );
  const flagged = worthFixing(assessment).map(({ file }) => file);
  const files = Object.keys(texts).filter((name) => name === entry || flagged.includes(name));
  const choice = await choose([
    ...files.map((name): [string, string] => [name, t('cli.editFile', { name })]),
    ['', objections.length > 0 ? t('common.cancel') : t('cli.toPreview')],
  ]);
  if (!choice && objections.length > 0) throw new BackstepError('cancelled');
  if (choice)
    texts[choice] = (await import('@inquirer/external-editor')).edit(texts[choice], {
      postfix: /\.\w+$/.exec(choice)?.[0] ?? '',
      mode: 0o600,
    });
  return choice !== '';
}
