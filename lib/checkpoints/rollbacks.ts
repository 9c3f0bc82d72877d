import type { OperationSummary } from '@/db/queries/operations';
import { valueAt } from '../files/json';
import type { Action } from '../operations/plan';
import { type HistoryRecord, numberAt } from './autopilot/history';

/** A row of the rollback history. */
export interface PastRollback {
  /** Null for one that is known only from Autopilot's history.json. */
  operation: string | null;
  action: Action;
  time: number | null;
  from: string | null;
  to: string | null;
  fromPhase: number | null;
  toPhase: number | null;
  fromCommit: string | null;
  toCommit: string | null;
  hard: boolean;
  backup: string | null;
  reason: string | null;
  actor: string | null;
  cost: number | null;
  undone: boolean;
}

/** The events in history.json that this journal does not have. */
export function othersEvents(record: HistoryRecord | null, operations: OperationSummary[]): unknown[] {
  const events = record?.value.rollbacks;
  const known = new Set<unknown>(operations.map((operation) => operation.id));
  return Array.isArray(events) ? events.filter((event) => event && !known.has(valueAt(event, ['operation']))) : [];
}

/** Newest first. An undo is no row of its own: it marks the rollback that it cancels. */
export function pastRollbacks(operations: OperationSummary[], record: HistoryRecord | null): PastRollback[] {
  const undoneBy = new Map(operations.map((operation) => [operation.id, operation.undoneBy]));
  const isUndone = (id: string): boolean => {
    const by = undoneBy.get(id);
    return by ? !isUndone(by) : false;
  };
  const own = operations.flatMap(({ id, action, attempt, from, to, details, undoes }): PastRollback[] => {
    if (!details?.rollback || undoes) return [];
    const { costByPhase: _, ...facts } = details.rollback;
    return [
      {
        ...facts,
        operation: id,
        action,
        time: attempt?.time ?? null,
        from: from.version,
        to: to.version,
        hard: details.hard ?? false,
        backup: details.backup ?? null,
        reason: attempt?.reason ?? null,
        actor: attempt?.actor.name ?? null,
        undone: isUndone(id),
      },
    ];
  });
  const events = othersEvents(record, operations);
  const cancelled = new Set(events.map((event) => valueAt(event, ['undoes'])).filter(Boolean));
  const others = events.filter((event) => !valueAt(event, ['undoes'])).map((event) => fromHistory(event, cancelled));
  return [...others, ...own].reverse().sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

export function fromHistory(event: unknown, cancelled: Set<unknown>): PastRollback {
  const reason = valueAt(event, ['reason']);
  return {
    operation: null,
    action: 'checkpoint.rollback',
    time: Date.parse(/^\d{4}-\d\d-\d\d.*/.exec(String(valueAt(event, ['timestamp'])))?.[0] ?? '') || null,
    from: null,
    to: null,
    fromPhase: numberAt(event, 'fromPhase'),
    toPhase: numberAt(event, 'toPhase'),
    fromCommit: null,
    toCommit: null,
    hard: false,
    backup: null,
    reason: typeof reason === 'string' && reason !== 'user_initiated' ? reason : null,
    actor: null,
    cost: numberAt(event, 'costRolledBack'),
    undone: cancelled.has(valueAt(event, ['operation'])),
  };
}
