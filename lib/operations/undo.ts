import { type OperationRow, selectConfirmedByPrefix, selectLatestUndoable } from '@/db/queries/operations';
import { only } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import type { Action, Plan } from './plan';
import { shortId } from './store';

/** The operation to undo: the one whose id starts with `id`, or else the projects' latest that is neither an undo nor undone. */
export function operationToUndo(ctx: Context, projectIds: string[], id?: string): OperationRow {
  if (id === undefined) {
    const latest = selectLatestUndoable(ctx.db, projectIds);
    if (latest) return latest;
    const undo = selectLatestUndoable(ctx.db, projectIds, { undos: true });
    throw new BackstepError('nothing-to-undo', { id: undo ? shortId(undo.id) : 'none' });
  }
  const named = id.length >= 4 ? selectConfirmedByPrefix(ctx.db, id.toLowerCase()) : [];
  const operation = only(named.filter(({ projectId }) => projectIds.includes(projectId)));
  if (!operation) throw new BackstepError('operation-not-found', { id });
  const params = { id: shortId(operation.id) };
  if (operation.status !== 'done') throw new BackstepError('not-done', params);
  if (!operation.plan.undoable) throw new BackstepError('not-undoable', params);
  if (operation.undoneBy) throw new BackstepError('already-undone', { ...params, by: shortId(operation.undoneBy) });
  return operation;
}

/** Undoing an undo is a change in its own right, so a bare `undo` can take it back in turn. */
export function undoActionFor(plan: Plan): Action {
  return plan.action === 'undo' ? 'redo' : 'undo';
}
