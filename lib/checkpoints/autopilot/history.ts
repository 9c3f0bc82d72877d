import path from 'node:path';
import { isRecord } from '../../collections';
import type { Context } from '../../context';
import { causeOf, type Notice, notice } from '../../errors';
import { readJson, tooLargeNotice, valueAt } from '../../files/json';
import { realPathOf, statOf } from '../../files/read';
import type { Field, JsonMergeStep } from '../../operations/steps/json-merge';
import type { RollbackFacts } from '../details';
import { STATE } from './files';
import { amountIn } from './markdown';

export const HISTORY = '.claude/autopilot/history.json';
const CONFIG = '.claude/autopilot/config.json';
export const HISTORY_SHOWN = `~/${HISTORY}`;

/** Autopilot's examples say `projects`, and its instructions `autopilots`. Both are found in use. */
const LISTS = ['projects', 'autopilots'];

/** This project's entry in Autopilot's global history. */
export interface HistoryRecord {
  key: JsonMergeStep['record'];
  value: Record<string, unknown>;
}

function readGlobal(ctx: Context, file: string): { value: unknown; problem: Notice | null } {
  try {
    return { value: readJson(path.join(ctx.home, file))?.value, problem: null };
  } catch (error) {
    // The parser quotes the text around a mistake, and config.json holds webhook secrets.
    const cause =
      error instanceof SyntaxError ? `${error.name}${/ at position \d+/.exec(error.message) ?? ''}` : causeOf(error);
    const shown = `~/${file}`;
    return {
      value: undefined,
      problem: tooLargeNotice(error, shown) ?? notice('manifest-unreadable', { path: shown, cause }),
    };
  }
}

export function readHistoryRecord(
  ctx: Context,
  root: string,
): { record: HistoryRecord | null; problem: Notice | null } {
  const { value: history, problem } = readGlobal(ctx, HISTORY);
  if (history !== undefined && !LISTS.some((list) => Array.isArray(valueAt(history, [list]))))
    return { record: null, problem: notice('list-missing', { path: HISTORY_SHOWN, key: 'projects' }) };
  const isHere = (folder: unknown): boolean => {
    const absolute =
      typeof folder === 'string' && !folder.includes('\0') && folder.trim().replace(/^~(?=\/)/, () => ctx.home);
    return !!absolute && path.isAbsolute(absolute) && realPathOf(absolute) === root;
  };
  for (const list of LISTS) {
    const records = valueAt(history, [list]);
    const value: unknown = Array.isArray(records) && records.findLast((each) => isHere(valueAt(each, ['path'])));
    if (isRecord(value)) return { record: { key: { list, key: 'path', value: String(value.path) }, value }, problem };
  }
  return { record: null, problem };
}

export function numberAt(value: unknown, ...at: string[]): number | null {
  const found = valueAt(value, at);
  if (typeof found === 'string') return amountIn(found);
  return typeof found === 'number' ? found : null;
}

export function pushesTags(ctx: Context): { enabled: boolean; problem: Notice | null } {
  const { value, problem } = readGlobal(ctx, CONFIG);
  const setting = valueAt(value, ['autoPushTags']) ?? valueAt(value, ['defaults', 'autoPushTags']);
  return { enabled: setting === true || setting === 'true', problem };
}

function eventStep(
  record: HistoryRecord,
  facts: RollbackFacts,
  time: number,
  set: Field[],
  extra: object,
): JsonMergeStep {
  // The step adds to a number. A total that is spelled `$2.70` would count as nothing, so it is carried over.
  const total = valueAt(record.value, ['costs', 'rolledBack']);
  const carried = typeof total === 'string' && Number.isNaN(Number(total)) ? (amountIn(total) ?? 0) : 0;
  return {
    kind: 'json-merge',
    path: HISTORY,
    record: record.key,
    log: 'rollbacks',
    event: {
      timestamp: new Date(time).toISOString(),
      fromPhase: facts.fromPhase,
      toPhase: facts.toPhase,
      costAtRollback: numberAt(record.value, 'costs', 'actual'),
      costRolledBack: facts.cost,
      reason: 'user_initiated',
      ...extra,
    },
    set,
    add: facts.cost === null ? [] : [{ at: ['costs', 'rolledBack'], amount: facts.cost + carried }],
  };
}

/** Autopilot resumes only a project that is in progress or paused, and whose `checkpointPath` exists. */
export function historyAfterRollback(
  root: string,
  record: HistoryRecord,
  facts: RollbackFacts,
  time: number,
): JsonMergeStep {
  const { status, checkpointPath } = record.value;
  const resumable = status === 'in_progress' || status === 'paused';
  const found =
    typeof checkpointPath === 'string' && !checkpointPath.includes('\0') && statOf(path.resolve(root, checkpointPath));
  const ending = ['completed', 'outcome'].filter((key) => record.value[key]).map((key) => ({ at: [key], value: null }));
  const set = [
    ...(facts.toPhase === null ? [] : [{ at: ['phases', 'completed'], value: facts.toPhase }]),
    ...(resumable ? [] : [{ at: ['status'], value: 'in_progress' }, ...ending]),
    ...(found ? [] : [{ at: ['checkpointPath'], value: STATE }]),
  ];
  return eventStep(record, facts, time, set, {});
}

/** The earlier event stays, and this one cancels it. A field that someone has changed since stays theirs. */
export function historyAfterUndo(
  record: HistoryRecord,
  done: JsonMergeStep,
  undoes: string,
  facts: RollbackFacts,
  time: number,
): JsonMergeStep {
  const untouched = done.set.filter(({ at, value }) => valueAt(record.value, at) === value).map(({ at }) => at.join());
  const set = done.found?.fields.filter(({ at }) => untouched.includes(at.join())) ?? [];
  return eventStep(record, facts, time, set, { reason: 'undo', undoes });
}
