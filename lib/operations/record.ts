import { checkpoint } from '@/db/open';
import { updateOperation } from '@/db/queries/operations';
import { insertSavedVersion } from '@/db/queries/saved-versions';
import { appendEntry } from '../audit/append';
import { type AuditEvent, type Details, type Outcome, ROLLBACKS, shareable } from '../audit/entry';
import { unique } from '../collections';
import { BackstepError, causeOf, type Notice } from '../errors';
import type { Project } from '../projects/project';
import { announceRollback } from '../webhook/outbox';
import type { Locked } from './lock';
import type { Attempt, Plan } from './plan';
import { isServerWide } from './rights';
import { worktreeStepIn } from './steps/worktree';

export interface Ending {
  outcome: Outcome;
  /** Why it was refused or failed. */
  cause?: Notice;
  /** Set when it was interrupted, and this ending came later. */
  recovered?: AuditEvent['recovered'];
  rescued?: Details['rescued'];
}

/** Ends an attempt: the operation's new status and its audit entry are one transaction, so neither exists alone. */
export function record(
  ctx: Locked,
  project: Project,
  plan: Plan,
  attempt: Attempt,
  ending: Ending,
  status?: 'done' | 'reversed' | 'interrupted',
): void {
  const repository = plan.details?.kind === 'repository' ? plan.details : undefined;
  const move = worktreeStepIn(plan.steps);
  const done = ending.outcome === 'done';
  const warnings = plan.checks.flatMap(({ level, code, params }) =>
    done && level === 'warning' ? [{ code, params }] : [],
  );
  const event: AuditEvent = {
    time: new Date(attempt.time).toISOString(),
    actor: attempt.actor,
    channel: attempt.channel,
    client: plan.proposedBy,
    action: plan.action,
    subject: shareable(plan.subject),
    from: plan.from.version,
    to: plan.to.version,
    reason: attempt.reason,
    outcome: ending.outcome,
    code: ending.cause?.code ?? null,
    recovered: ending.recovered ?? null,
    operation: plan.id,
    undoes: plan.undoes ?? null,
    hashes: plan.hashes,
    ...(move && { commits: { before: move.from, after: move.to } }),
    ...(plan.from.time && { liveSince: plan.from.time }),
    hard: repository?.hard || undefined,
    ...(done && {
      affects: plan.affects,
      ...(warnings.length > 0 && { warnings: unique(warnings.map(({ code }) => code)) }),
      score: plan.scores && { before: plan.scores.overall.a, after: plan.scores.overall.b },
      backup: repository?.backup,
      cost: repository?.rollback?.cost ?? undefined,
    }),
  };
  const details = {
    root: project.root,
    files: plan.changes.map(({ name, before, after }) => ({
      name,
      before: before?.hash ?? null,
      after: after?.hash ?? null,
    })),
    warnings,
    cause: ending.cause ?? null,
    rescued: ending.rescued ?? [],
    rule: ruleIn(plan),
  };
  let announced = false;
  appendEntry(ctx, project.id, event, details, () => {
    if (status) updateOperation(ctx.db, plan.id, { status });
    if (status !== 'done') return;
    for (const saved of plan.saves) insertSavedVersion(ctx.db, saved);
    if (plan.undoes) updateOperation(ctx.db, plan.undoes, { undoneBy: plan.id });
    announced = ROLLBACKS.includes(plan.action) && announceRollback(ctx, project, event);
  });
  if (status) checkpoint(ctx.db);
  if (announced) ctx.onAnnounced?.();
}

/** Records a change that is in place. If that fails, the user must not take the change itself for failed. */
export function recordEnding(...args: Parameters<typeof record>): void {
  try {
    record(...args);
  } catch (error) {
    throw new BackstepError('not-recorded', { cause: causeOf(error) });
  }
}

function ruleIn(plan: Plan): Details['rule'] | undefined {
  const rows = plan.details?.kind === 'rules' ? plan.details.rows : [];
  const row = rows.find(({ scope, group }) => `${scope}/${group}` === plan.subject.name);
  const text = (row?.after ?? row?.before)?.text;
  return text ? { text, serverWide: isServerWide(plan) } : undefined;
}
