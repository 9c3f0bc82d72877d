import type { Context } from '../context';
import { requireRole } from '../projects/roles';
import type { Plan } from './plan';

/** It changes what agents run on this machine, or a rule store that projects share. Its checks can name other projects. */
export function isServerWide({ subject, steps, details, parts = [] }: Plan): boolean {
  return (
    subject.kind === 'settings' ||
    (details?.kind === 'rules' && details.store.kind !== 'built-in') ||
    steps.some((step) => step.kind === 'rule-store' && step.store.kind !== 'built-in') ||
    parts.some(isServerWide)
  );
}

/** A plan's id is no secret, so whoever looks at it or carries it out is checked, and not only who made it. */
export function requireRights(ctx: Context, plan: Plan, role: 'auditor' | 'operator'): void {
  requireRole(ctx, plan.projectId, isServerWide(plan) ? 'server' : role);
}
