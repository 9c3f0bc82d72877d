import type { OperationSummary } from '@/db/queries/operations';
import { readIsoTime } from '../files/iso-time';
import { valueAt } from '../files/json';
import type { Action } from '../operations/plan';
import { type HistoryRecord, numberAt } from './autopilot/history';
import type { Way } from './details';
import type { Turn } from './line';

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
  way: Way;
  hard: boolean;
  branch: string | null;
  /** The commits of the checkpoints that it abandoned. */
  abandons: string[];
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

/** Whether an operation is undone, and not redone. */
export function undoneAmong(operations: OperationSummary[]): (id: string) => boolean {
  const undoneBy = new Map(operations.map((operation) => [operation.id, operation.undoneBy]));
  const isUndone = (id: string): boolean => {
    const by = undoneBy.get(id);
    return by ? !isUndone(by) : false;
  };
  return isUndone;
}

/** Whether a commit is that of a rollback or a restore, or of the undo of one. */
export function isRollbackTurn({ operation, target }: Turn, operations: OperationSummary[]): boolean {
  return target !== '' || operations.some(({ id, details }) => id === operation && details?.rollback);
}

/** Newest first. An undo is no row of its own: it marks the rollback that it cancels. */
export function pastRollbacks(operations: OperationSummary[], record: HistoryRecord | null): PastRollback[] {
  const isUndone = undoneAmong(operations);
  const own = operations.flatMap(({ id, action, attempt, from, to, details, undoes }): PastRollback[] => {
    if (!details?.rollback || undoes) return [];
    const { costByPhase: _, noted: __, ...facts } = details.rollback;
    return [
      {
        ...facts,
        operation: id,
        action,
        time: attempt?.time ?? null,
        from: from.version,
        to: to.version,
        hard: details.hard ?? false,
        branch: details.branch,
        abandons: details.standing?.abandons ?? [],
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
  const [reason, stamp] = [valueAt(event, ['reason']), valueAt(event, ['timestamp'])];
  const [fromPhase, toPhase] = [numberAt(event, 'fromPhase'), numberAt(event, 'toPhase')];
  return {
    operation: null,
    action: 'checkpoint.rollback',
    time: (typeof stamp === 'string' && readIsoTime(stamp.trim(), 'utc')?.time) || null,
    from: null,
    to: null,
    fromPhase,
    toPhase,
    fromCommit: null,
    toCommit: null,
    way: fromPhase !== null && toPhase !== null && toPhase > fromPhase ? 'forward' : 'back',
    hard: false,
    branch: null,
    abandons: [],
    backup: null,
    reason: typeof reason === 'string' && reason !== 'user_initiated' ? reason : null,
    actor: null,
    cost: numberAt(event, 'costRolledBack'),
    undone: cancelled.has(valueAt(event, ['operation'])),
  };
}
