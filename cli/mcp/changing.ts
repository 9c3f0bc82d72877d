import * as z from 'zod';
import type { Context } from '@/lib/context';
import { BackstepError } from '@/lib/errors';
import { confirm, standingOf } from '@/lib/operations/confirm';
import { firstBlocker, type Plan } from '@/lib/operations/plan';
import { previewOf } from '@/lib/operations/preview';
import { requireOperation, storePlan } from '@/lib/operations/store';
import { makePlan } from '@/lib/plans';
import { historyByName } from '@/lib/skills/find';
import { planRollback } from '@/lib/skills/plans/rollback';
import { planSnapshot } from '@/lib/skills/plans/snapshot';
import { t } from '@/messages';
import { routes } from '@/runtime/routes';
import { runningOrigin } from '@/runtime/servers';
import { previewJson } from '../change';
import { atRoot } from '../commands/checkpoint-invoke';
import type { Invocation } from '../invocation';
import { holdingSignals } from '../signals';
import { fields, READS, required, SUBJECT, tool, word } from './tool';

const REASON = z.string().optional().describe(fields.reason);
const ADDS = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };

async function carryOut(ctx: Context, plan: Plan, reason: string | undefined): Promise<object> {
  const preview = await previewOf(ctx, plan);
  const { reports } = await holdingSignals(() => confirm(ctx, plan.id, reason));
  return previewJson(preview, 'done', reports);
}

export const snapshot = tool(ADDS, { name: word('skill'), reason: REASON }, async ({ ctx, project, cwd }, input) =>
  carryOut(ctx, storePlan(ctx, planSnapshot(ctx, await historyByName(ctx, project, input.name, cwd))), input.reason),
);

/** It can neither take in a file that is left out, nor name a tag, which could replace one. Autopilot's settings may push it. */
export const createCheckpoint = tool(
  { ...ADDS, openWorldHint: true },
  { reason: REASON },
  async (invocation, { reason }) => {
    const { ctx, project } = await atRoot(invocation);
    return carryOut(ctx, await makePlan(ctx, project, { kind: 'checkpoint.create' }), reason);
  },
);

const ROLLBACK = { ...SUBJECT, to: word('target'), saveWork: z.boolean().optional().describe(fields.saveWork) };

async function planOf(invocation: Invocation, input: z.infer<z.ZodObject<typeof ROLLBACK>>): Promise<Plan> {
  const { kind, name, to, saveWork } = input;
  const { ctx, project, cwd } = kind === 'checkpoint' ? await atRoot(invocation) : invocation;
  if (kind === 'checkpoint') return makePlan(ctx, project, { kind: 'checkpoint.rollback', target: to, saveWork });
  if (kind === 'rule')
    return makePlan(ctx, project, { kind: 'rule.rollback', scope: required(input, 'scope'), group: name, version: to });
  const history = await historyByName(ctx, project, required(input, 'name'), cwd, kind);
  return storePlan(ctx, await planRollback(ctx, history, to));
}

/** The link holds no secret: it opens only in a browser that has been let in. */
async function proposalJson(ctx: Context, plan: Plan): Promise<object> {
  const [standing, origin] = [await standingOf(ctx, plan.id), await runningOrigin(ctx)];
  const next = standing === 'waiting' && !origin ? 'noServer' : standing;
  return {
    ...previewJson(await previewOf(ctx, plan), standing),
    link: origin && origin + routes.proposal(plan),
    next: t(`cli.mcp.next.${next}`, { command: `${ctx.launcher} serve` }),
  };
}

export const previewRollback = tool(READS, ROLLBACK, async (invocation, input) => {
  const plan = await planOf(invocation, input);
  const blocker = firstBlocker(plan);
  if (blocker) throw new BackstepError(blocker.code, blocker.params);
  return proposalJson(invocation.ctx, plan);
});

/** A preview that a person or another client made is not this one's to read or confirm. */
function ownPlan(ctx: Context, id: string): Plan {
  const { plan } = requireOperation(ctx, id);
  if (plan.proposedBy !== ctx.client) throw new BackstepError('plan-not-found');
  return plan;
}

export const planStatus = tool(READS, { operation: word('operation') }, ({ ctx }, { operation }) =>
  proposalJson(ctx, ownPlan(ctx, operation)),
);

export const confirmPlan = tool(
  { ...ADDS, destructiveHint: true, idempotentHint: true },
  { operation: word('operation'), reason: REASON },
  ({ ctx }, { operation, reason }) => carryOut(ctx, ownPlan(ctx, operation), reason),
);
