import type { Context } from '../../context';
import { BackstepError, type Notice, notice } from '../../errors';
import { sha256 } from '../../files/hash';
import { inFormOf, isText, plainText, requireText } from '../../files/text';
import { saveAll } from '../../history/contents';
import { digestOf, fileIn } from '../../history/tree';
import { LIMITS } from '../../limits';
import { objectionsTo } from '../../scoring/acceptance';
import { compareFindings, compareRatings, type FindingChange, type ScoreChange } from '../../scoring/comparison';
import { type Dimension, passesGate, scoreIn, weakestOf } from '../../scoring/dimensions';
import type { Evaluation } from '../../scoring/evaluation';
import type { Finding } from '../../scoring/finding';
import { requireModel } from '../../scoring/model/settings';
import { contentOf, type Specimen } from '../../scoring/specimen';
import type { SkillHistory } from '../history';
import { type Draft, draftEdition, requireDraft, requireSkillSize, storeDraft } from './drafts';
import { currentEdition, type Edition } from './edition';
import type { Resolver } from './resolve';
import { openScorer, type Scorer } from './scorer';

/** New texts by file name, with plain line ends. */
export type Texts = Record<string, string>;

/** The work on one pinned draft. */
export interface Workbench {
  ctx: Context;
  resolver: Resolver;
  scorer: Scorer;
  draft: Draft;
  base: Edition;
  /** The skill that a proposal would replace; null for a file or an upload. */
  history: SkillHistory | null;
}

export interface Attempt {
  texts: Texts;
  /** The weakest dimension, unless given. A failed gate overrules it. */
  target?: Dimension | undefined;
  source: 'checks' | 'model';
}

export interface Assessment {
  /** Null if nothing has a point to gain. */
  target: Dimension | null;
  scores: ScoreChange;
  findings: FindingChange[];
  /** Empty where the proposal may be accepted. */
  objections: Notice[];
}

const MOST_EDITABLE = 12;

export async function openWorkbench(ctx: Context, resolver: Resolver, ref: string): Promise<Workbench> {
  const { catalog } = resolver;
  const draft = requireDraft(ctx, catalog.project, ref);
  const skill = catalog.skills.find(({ id }) => id === draft.origin?.skill);
  const [scorer, history] = await Promise.all([openScorer(ctx, catalog), skill ? resolver.historyOf(skill) : null]);
  return { ctx, resolver, scorer, draft, base: draftEdition(ctx, ref, draft), history };
}

/** The main file and the others with findings, the same with every mechanical fix made, and the findings that this clears. */
export async function startingTexts(bench: Workbench): Promise<{ originals: Texts; texts: Texts; fixed: Finding[] }> {
  const { scorer, base } = bench;
  const [content, { findings }, { fixMechanically }] = await Promise.all([
    contentOf(base),
    scorer.check(base),
    import('../../scoring/checks/fixes'),
  ]);
  const editable = [...new Set([base.entry, ...findings.map(({ file }) => file)])].flatMap((name) => {
    const bytes = content.files.find((each) => each.name === name && !each.link)?.bytes;
    const fits = bytes && bytes.length <= LIMITS.skillFileBytes && isText(bytes);
    return fits || name === base.entry ? [[name, plainText(requireText(name, bytes))]] : [];
  });
  const originals: Texts = Object.fromEntries(editable.slice(0, MOST_EDITABLE));
  const { text, fixed: rules } = await fixMechanically(content);
  const texts = { ...originals, [base.entry]: plainText(text) };
  const left = rules.length > 0 ? (await scorer.checkInPassing(await withTexts(bench, texts))).findings : findings;
  return { originals, texts, fixed: compareFindings(findings, left).filter(({ change }) => change === 'gone') };
}

function targetOf({ scores, findings }: Evaluation, wanted?: Dimension): Dimension | null {
  return (passesGate(findings) && wanted) || weakestOf(scores, findings);
}

/** Where the target has not risen, the weakest of the dimensions that have. */
export function targetRaised({ target, scores: { dimensions } }: Assessment): Dimension | null {
  const risen = dimensions.map(({ a, delta }) => (delta && delta > 0 ? a : null));
  return target && scoreIn(risen, target) !== null ? target : (weakestOf(risen) ?? target);
}

/** Goes on from the texts as they stand. The target is kept, unless the model already gives it full marks. */
export async function rewriteByModel(
  bench: Workbench,
  { texts, target: wanted }: Omit<Attempt, 'source'>,
  cancel?: AbortSignal,
): Promise<Attempt & { summary: string }> {
  const { ctx, scorer, base } = bench;
  const before = await scorer.judge(base, cancel);
  const target = targetOf(before, wanted && scoreIn(before.scores, wanted) !== 10 ? wanted : undefined);
  if (!target) throw new BackstepError('nothing-to-improve');
  const [edited, { rewrite }] = await Promise.all([withTexts(bench, texts), import('../../scoring/model/rewrite')]);
  const evaluation = await scorer.judge(edited, cancel);
  const rewritten = await rewrite(requireModel(ctx), await contentOf(edited), evaluation, target, cancel);
  return { texts: { ...texts, ...rewritten.texts }, summary: rewritten.summary, target, source: 'model' };
}

/** The draft with these texts, each stored as its file was: with its byte order mark and line ends. */
export async function withTexts({ base }: Workbench, texts: Texts): Promise<Specimen> {
  const edited = new Map<string, Buffer>();
  for (const [name, text] of Object.entries(texts)) {
    const file = fileIn(base.tree, name);
    const original = requireText(name, file && !file.link ? (await base.read([file])).get(file.hash) : undefined);
    requireSkillSize(name, Buffer.byteLength(text));
    edited.set(name, Buffer.from(inFormOf(original, text)));
  }
  const tree = base.tree.map((file) => {
    const bytes = edited.get(file.name);
    return bytes ? { ...file, hash: sha256(bytes), size: bytes.length } : file;
  });
  const read: Specimen['read'] = async (files) => {
    const contents = await base.read(files.filter(({ name }) => !edited.has(name)));
    for (const { name, hash } of files) if (edited.has(name)) contents.set(hash, edited.get(name) as Buffer);
    return contents;
  };
  return { folder: base.folder, entry: base.entry, others: base.others, tree, read };
}

/** The live skill, where the draft was taken from other content. */
export function rivalOf({ history, base }: Workbench): Edition | undefined {
  const other = history && history.live.tree.length > 0 && digestOf(history.live.tree) !== digestOf(base.tree);
  return other ? currentEdition(history) : undefined;
}

/** Scores a proposal beside the draft that it came from, and the live skill. Nothing is written into the project. */
export async function assess(
  bench: Workbench,
  proposal: Specimen,
  { target: wanted, source }: Omit<Attempt, 'texts'>,
  cancel?: AbortSignal,
): Promise<Assessment & { evaluation: Evaluation }> {
  const { scorer, base } = bench;
  const rival = rivalOf(bench);
  const evaluate = (specimen: Specimen): Promise<Evaluation> => {
    if (source === 'model') return scorer.judge(specimen, cancel);
    return specimen === proposal ? scorer.checkInPassing(specimen) : scorer.check(specimen);
  };
  const [before, evaluation, live] = [await evaluate(base), await evaluate(proposal), rival && (await evaluate(rival))];
  const target = targetOf(before, wanted);
  const objections = (): Notice[] => {
    if (!target) return [notice('nothing-to-improve')];
    if (scoreIn(before.scores, target) === null) return [notice('target-needs-model')];
    if (digestOf(proposal.tree) === digestOf(base.tree)) return [notice('proposal-unchanged')];
    return objectionsTo(evaluation, before, target, live);
  };
  const findings = compareFindings(before.findings, evaluation.findings);
  return { target, scores: compareRatings(before, evaluation), findings, objections: objections(), evaluation };
}

/** Keeps a proposal, for a plan to be made from or for downloading. Returns its ref. */
export async function storeProposal(
  bench: Workbench,
  { texts, ...how }: Attempt & { target: Dimension },
  note: string | null,
): Promise<string> {
  const { ctx, draft, base, resolver } = bench;
  const { tree, read } = await withTexts(bench, texts);
  saveAll(ctx, (await read(tree.filter(({ name }) => Object.hasOwn(texts, name)))).values());
  const proposal = { base: base.ref, target: how.target, source: how.source, note };
  return storeDraft(ctx, resolver.catalog.project, { ...draft, tree, proposal });
}
