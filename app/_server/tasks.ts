import * as z from 'zod/mini';
import { checkChains } from '@/lib/audit/chains';
import { syncProject } from '@/lib/audit/sharing/sync';
import type { Context } from '@/lib/context';
import { confirm } from '@/lib/operations/confirm';
import { storePlan } from '@/lib/operations/store';
import type { Project } from '@/lib/projects/project';
import { stageImport } from '@/lib/rules/plans/import';
import { DIMENSIONS } from '@/lib/scoring/dimensions';
import { planEvaluation } from '@/lib/skills/plans/evaluate';
import { storeText } from '@/lib/skills/review/drafts';
import { isCurrent } from '@/lib/skills/review/edition';
import {
  assess,
  openWorkbench,
  rewriteByModel,
  storeProposal,
  type Workbench,
  withTexts,
} from '@/lib/skills/review/improve';
import { openResolver } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import { projectsIn } from './audit-views';
import { parseInput } from './input';
import { openPair } from './review-views';

// What a server action cannot do: be cancelled, run beside others, or take a whole file.

interface Task<I, T> {
  run: (ctx: Context, project: Project, input: I, cancel: AbortSignal) => Promise<T>;
}

function task<S extends z.ZodMiniType, T>(schema: S, run: Task<z.infer<S>, T>['run']): Task<z.infer<S>, T> {
  return { run: (ctx, project, input, cancel) => run(ctx, project, parseInput(schema, input), cancel) };
}

const text = z.string();
const dimension = z.enum(DIMENSIONS);
const texts = z.record(text, text);
const attempt = { draft: text, texts, source: z.enum(['checks', 'model']) };

async function benchFor(ctx: Context, project: Project, draft: string): Promise<Workbench> {
  return openWorkbench(ctx, await openResolver(ctx, project), draft);
}

export const TASKS = {
  upload: task(z.object({ name: text, base64: text }), async (ctx, project, { name, base64 }) =>
    storeText(ctx, project, name.slice(0, 255), Buffer.from(base64, 'base64')),
  ),
  uploadRules: task(z.object({ name: text, base64: text }), async (ctx, _, { name, base64 }) =>
    stageImport(ctx, name.slice(0, 255), Buffer.from(base64, 'base64')),
  ),
  /** A model's scores for the live skill go into its manifest as well. */
  evaluate: task(z.object({ of: text }), async (ctx, project, { of }, cancel) => {
    const { resolve, catalog } = await openResolver(ctx, project);
    const edition = await resolve(of);
    const evaluation = await (await openScorer(ctx, catalog)).judge(edition, cancel);
    const plan = edition.history && isCurrent(edition) && planEvaluation(ctx, edition.history, evaluation);
    if (plan) await confirm(ctx, storePlan(ctx, plan).id);
    return null;
  }),
  evaluateSide: task(
    z.object({ a: text, b: text, side: z.enum(['a', 'b']) }),
    async (ctx, project, { side, ...refs }, cancel) => {
      const [a, b, { catalog }] = await openPair(ctx, project, refs);
      await (await openScorer(ctx, catalog)).judge({ a, b }[side], cancel);
      return null;
    },
  ),
  rewrite: task(
    z.object({ draft: text, texts, target: z.optional(dimension) }),
    async (ctx, project, { draft, ...start }, cancel) =>
      rewriteByModel(await benchFor(ctx, project, draft), start, cancel),
  ),
  assess: task(
    z.object({ ...attempt, target: z.optional(dimension) }),
    async (ctx, project, { draft, ...how }, cancel) => {
      const bench = await benchFor(ctx, project, draft);
      const { evaluation: _, ...assessment } = await assess(bench, await withTexts(bench, how.texts), how, cancel);
      return assessment;
    },
  ),
  propose: task(
    z.object({ ...attempt, target: dimension, note: z.nullable(text) }),
    async (ctx, project, { draft, note, ...proposal }) =>
      storeProposal(await benchFor(ctx, project, draft), proposal, note),
  ),
  sync: task(text, (ctx, project, remote) => syncProject(ctx, project, remote)),
  verifyChains: task(z.null(), async (ctx) => checkChains(ctx, projectsIn(ctx, undefined), { whole: true })),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<N extends TaskName> = Parameters<(typeof TASKS)[N]['run']>[2];
export type TaskOutput<N extends TaskName> = Awaited<ReturnType<(typeof TASKS)[N]['run']>>;

export function taskNamed(name: string): Task<unknown, unknown> | undefined {
  return Object.hasOwn(TASKS, name) ? (TASKS[name as TaskName] as Task<unknown, unknown>) : undefined;
}
