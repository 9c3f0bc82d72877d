import { insertScores, selectScores } from '@/db/queries/scores';
import type { Context } from '../../context';
import { digestOf, fileIn } from '../../history/tree';
import type { Version } from '../../history/version';
import type { Inspection } from '../../scoring/checks/inspect';
import { byChecks, byModel, type Evaluation } from '../../scoring/evaluation';
import { type Effort, inspectAfresh, inspectAll } from '../../scoring/inspections';
import type { Judgement } from '../../scoring/model/judge';
import { modelId, requireModel } from '../../scoring/model/settings';
import { contentKey, contentOf, type Outline, type Specimen } from '../../scoring/specimen';
import type { SkillHistory } from '../history';
import type { Catalog } from '../skill';
import { readNeighbours } from './neighbours';

/** Scores any content among one project's skills. */
export interface Scorer {
  /** The model that the user has named. */
  model: string | null;
  checkAll: <S extends Specimen>(specimens: S[], effort?: Effort<S>) => Promise<Map<S, Evaluation>>;
  check: (specimen: Specimen) => Promise<Evaluation>;
  /** For text that is still being typed: nothing is stored. */
  checkInPassing: (specimen: Specimen) => Promise<Evaluation>;
  /** What the model said of this content before. It sends nothing. */
  recall: (outline: Outline, checked: Evaluation) => Evaluation | null;
  /** Asks the model, unless it has answered for this content already. */
  judge: (specimen: Specimen, cancel?: AbortSignal) => Promise<Evaluation>;
}

/** Raised with each change to what a model is asked. */
const PROMPT_VERSION = 1;

export async function openScorer(ctx: Context, catalog: Catalog): Promise<Scorer> {
  const { profiles, overlapOf } = await readNeighbours(ctx, catalog);
  const model = modelId(ctx);
  const evaluator = `model ${PROMPT_VERSION} ${model}`;
  const evaluate = (outline: Outline, inspection: Inspection): Evaluation =>
    byChecks(inspection, overlapOf(outline, inspection));
  const scorer: Scorer = {
    model,
    async checkAll(specimens, effort) {
      const inspections = await inspectAll(ctx, specimens, { ...effort, profiles });
      return new Map([...inspections].map(([specimen, inspection]) => [specimen, evaluate(specimen, inspection)]));
    },
    check: async (specimen) => (await scorer.checkAll([specimen])).get(specimen) as Evaluation,
    checkInPassing: async (specimen) => evaluate(specimen, await inspectAfresh(specimen)),
    recall(outline, checked) {
      const [judgement] = model ? selectScores<Judgement>(ctx.db, evaluator, [contentKey(outline)]).values() : [];
      return model && judgement ? byModel(checked, judgement, model) : null;
    },
    async judge(specimen, cancel) {
      const asked = requireModel(ctx);
      const checked = await scorer.check(specimen);
      const known = scorer.recall(specimen, checked);
      if (known) return known;
      const { judge } = await import('../../scoring/model/judge');
      const judgement = await judge(asked, await contentOf(specimen), checked.findings, cancel);
      insertScores(ctx.db, evaluator, new Map([[contentKey(specimen), judgement]]));
      return byModel(checked, judgement, asked.id);
    },
  };
  return scorer;
}

/** The manifest version whose scores are for this content: by preference itself, then one with the same whole folder. */
export function scoredVersion(
  { rows, skill }: SkillHistory,
  { tree, entry }: Outline,
  own?: Version | null,
): Version | undefined {
  const hash = fileIn(tree, entry)?.hash;
  const same = rows
    .flatMap((row) => row.members)
    .filter(({ warning, facts }) => !warning && (facts.score !== undefined || facts.dimensionScores))
    .filter((version) => fileIn(version.tree, skill.entry)?.hash === hash);
  const digest = same.length > 0 && digestOf(tree);
  return (
    same.find((version) => version === own) ??
    same.findLast((version) => digestOf(version.tree) === digest) ??
    // Backstep's own scores are for the whole folder, and SkillCompass's for the main file.
    same.findLast((version) => !version.facts.evaluator)
  );
}
