import type { Context } from '@/lib/context';
import { diffFile } from '@/lib/diff/files';
import type { TreeChange } from '@/lib/history/tree';
import { changeIn } from '@/lib/operations/preview';
import type { Project } from '@/lib/projects/project';
import { modelStatus } from '@/lib/scoring/model/settings';
import { readCatalog } from '@/lib/skills/catalog';
import { historyById } from '@/lib/skills/find';
import { changesOf, filesOf } from '@/lib/skills/review/changes';
import { alike, compare, differentSkills, factsOfEdition } from '@/lib/skills/review/compare';
import { pinEdition } from '@/lib/skills/review/drafts';
import type { Edition } from '@/lib/skills/review/edition';
import { assess, openWorkbench, startingTexts, withTexts } from '@/lib/skills/review/improve';
import { ratingsOf } from '@/lib/skills/review/pair';
import { editionAt, openResolver, type Resolver } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import { surveySkills, surveyVersions } from '@/lib/skills/review/surveys';
import { previousOf, versionChoices } from '@/lib/skills/timeline';
import type { ViewParams, Views } from './views';

/** How long one round of background scoring runs before it answers. */
const ROUND_MS = 250;

/** Without `a`, the version before the current one. */
export async function openPair(
  ctx: Context,
  project: Project,
  params: ViewParams,
): Promise<[Edition, Edition, Resolver]> {
  const resolver = await openResolver(ctx, project);
  const b = await resolver.resolve(params.b ?? '');
  const previous = b.history && previousOf(b.history);
  const usual = (): Promise<Edition> | Edition => (b.history && previous ? editionAt(ctx, b.history, previous) : b);
  return [...alike(await (params.a ? resolver.resolve(params.a) : usual()), b), resolver];
}

export async function comparedChange(ctx: Context, project: Project, params: ViewParams): Promise<TreeChange> {
  const [a, b] = await openPair(ctx, project, params);
  return changeIn({ changes: await changesOf(ctx, a, b) }, params.file ?? '');
}

export const REVIEW_VIEWS = {
  model: (ctx) => modelStatus(ctx),
  skillScores: async (ctx, project) => surveySkills(ctx, await readCatalog(ctx, project), ROUND_MS),
  versionScores: async (ctx, project, { skill = '' }) =>
    surveyVersions(ctx, await historyById(ctx, project, skill), ROUND_MS),
  async comparison(ctx, project, params) {
    const [a, b, { catalog }] = await openPair(ctx, project, params);
    const scorer = await openScorer(ctx, catalog);
    const comparison = await compare(ctx, scorer, a, b, params.by);
    return {
      ...comparison,
      files: await filesOf(
        ctx,
        a,
        b,
        comparison.findings.map(({ file }) => file),
      ),
      different: differentSkills(a, b),
      choices: Object.fromEntries(
        [a, b].flatMap(({ history }) => (history ? [[history.skill.id, versionChoices(history)] as const] : [])),
      ),
      model: scorer.model,
    };
  },
  comparedFile: async (ctx, project, params) => diffFile(ctx, await comparedChange(ctx, project, params)),
  async evaluation(ctx, project, { of = '' }) {
    const { resolve, catalog } = await openResolver(ctx, project);
    const [edition, scorer] = await Promise.all([resolve(of), openScorer(ctx, catalog)]);
    const { stored: _, ...ratings } = ratingsOf(scorer, edition, await scorer.check(edition), [edition.history]);
    const { quotesOf } = await import('@/lib/scoring/quotes');
    return {
      edition: factsOfEdition(edition),
      ratings,
      quotes: await quotesOf(edition, [...ratings.checks.findings, ...(ratings.model?.findings ?? [])]),
      model: scorer.model,
      tracked: edition.history?.rows.some(({ version }) => !version.captured) ?? true,
    };
  },
  async workbench(ctx, project, { of = '' }) {
    const resolver = await openResolver(ctx, project);
    const edition = await resolver.resolve(of);
    const bench = await openWorkbench(ctx, resolver, await pinEdition(ctx, project, edition));
    const start = await startingTexts(bench);
    const { evaluation: _, ...assessment } = await assess(bench, await withTexts(bench, start.texts), {
      source: 'checks',
    });
    const { ref, entry } = bench.base;
    return { edition: factsOfEdition(edition), draft: ref, entry, ...start, assessment, model: bench.scorer.model };
  },
} satisfies Views;
