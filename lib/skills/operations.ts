import { type OperationRow, selectDoneForSubject } from '@/db/queries/operations';
import type { Context } from '../context';
import { wholeProject } from '../operations/parts';
import type { Attempt } from '../operations/plan';

/** The changes that were made to a skill, alone or together with others, and which of its contents are marked known good. */
export function operationsOn(
  ctx: Context,
  projectId: string,
  subjectId: string,
): { operations: OperationRow[]; marks: Map<string, Attempt> } {
  const shared = selectDoneForSubject(ctx.db, wholeProject({ id: projectId, name: '' }).id).flatMap((row) => {
    const part = row.plan.parts?.find(({ subject }) => subject.id === subjectId);
    return part ? [{ ...row, plan: { ...part, id: row.id } }] : [];
  });
  const all = [...selectDoneForSubject(ctx.db, subjectId), ...shared].sort(
    (a, b) => (a.position ?? 0) - (b.position ?? 0),
  );
  const marks = new Map<string, Attempt>();
  for (const { plan, attempt } of all) {
    if (plan.action === 'version.mark' && attempt) marks.set(plan.hashes.after, attempt);
    if (plan.action === 'version.unmark') marks.delete(plan.hashes.after);
  }
  return { operations: all.filter(({ plan }) => !plan.action.startsWith('version.')), marks };
}
