import type { Context } from '../../context';
import type { Project } from '../../projects/project';
import { readBook, requireReachable } from '../book';
import { chooseStore } from '../choose-store';
import type { RuleRequest } from '../requests';
import { requireScope } from '../scopes';
import { planRollbackAll } from './all-rules';
import type { RulePlan } from './assemble';
import { planImport } from './import';
import { planAdd, planEdit, planRemove, planRollback } from './one-rule';
import { planUndo } from './undo';

export async function planForRules(ctx: Context, project: Project, given: RuleRequest): Promise<RulePlan> {
  if (given.kind === 'rule.import')
    return planImport(await readBook(ctx, project, chooseStore(ctx, project, 'built-in')), given);
  const request = { ...given, scope: requireScope(project, given.scope) };
  const book = await readBook(ctx, project, chooseStore(ctx, project, request.store));
  if (request.kind !== 'rule.add') requireReachable(book);
  switch (request.kind) {
    case 'rule.add':
      return planAdd(book, request);
    case 'rule.edit':
      return planEdit(book, request);
    case 'rule.remove':
      return planRemove(book, request);
    case 'rule.rollback':
      return planRollback(book, request);
    default:
      return planRollbackAll(book, request);
  }
}

/** In the store that `done` changed, whichever the project uses now. */
export async function planUndoForRules(ctx: Context, project: Project, done: RulePlan): Promise<RulePlan> {
  return planUndo(await readBook(ctx, project, { ...chooseStore(ctx, project), store: done.details.store }), done);
}
