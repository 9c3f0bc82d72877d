import path from 'node:path';
import type { JSONPath } from 'jsonc-parser';
import { isRecord } from '../../collections';
import { BackstepError } from '../../errors';
import { sha256 } from '../../files/hash';
import { type JsonFile, readJson, setInJson, valueAt } from '../../files/json';
import { replaceFile } from '../../files/write';
import { loadBytes, saveBytes } from '../../history/contents';
import type { Run, StepKind } from './kind';

/** A value inside the record. Without `value`, it is absent. */
export interface Field {
  at: string[];
  value?: unknown;
}

/** Logs an event in one record of a JSON file that other programs write too, and updates that record's fields. */
export interface JsonMergeStep {
  kind: 'json-merge';
  /** Relative to the user's home folder. */
  path: string;
  /** The record is the last in the top-level `list` whose `key` has this value. */
  record: { list: string; key: string; value: string };
  /** The record's list of events. Ours gets the operation's id as `operation`, and its reason if it has one. */
  log: string;
  event: Record<string, unknown>;
  set: Field[];
  /** Amounts added to the numbers that are there at confirm. */
  add: { at: string[]; amount: number }[];
  /** What confirm found: the fields' values, and the hashes of the whole text before and after. */
  found?: { fields: Field[]; before: string; after: string };
}

interface Target extends JsonFile {
  at: JSONPath;
  record: unknown;
  events: unknown[];
}

function readTarget(run: Run, { path: file, record, log }: JsonMergeStep): Target | null {
  try {
    const json = readJson(path.join(run.ctx.home, file));
    const list = valueAt(json?.value, [record.list]);
    const index = Array.isArray(list) ? list.findLastIndex((each) => valueAt(each, [record.key]) === record.value) : -1;
    const events = valueAt(list, [index, log]) ?? [];
    if (!json || index < 0 || !Array.isArray(events)) return null;
    return { ...json, at: [record.list, index], record: valueAt(list, [index]), events };
  } catch {
    return null;
  }
}

function ourEvent(run: Run, target: Target | null): number {
  return target?.events.findIndex((event) => valueAt(event, ['operation']) === run.operationId) ?? -1;
}

function fieldsFor(target: Target, { set, add }: JsonMergeStep): Field[] {
  const sums = add.map(({ at, amount }) => {
    const sum = (Number(valueAt(target.record, at)) || 0) + amount;
    return { at, value: Math.max(0, Number(sum.toFixed(6))) };
  });
  // A field whose parent is there but is no object belongs to a format that is not known here.
  return [...set, ...sums].filter(({ at }) => {
    const parent = valueAt(target.record, at.slice(0, -1));
    return parent === undefined || isRecord(parent);
  });
}

function withFields(text: string, target: Target, fields: Field[]): string {
  return fields.reduce((edited, { at, value }) => setInJson(edited, [...target.at, ...at], value), text);
}

function merged(run: Run, target: Target, step: JsonMergeStep): string {
  const event = { ...step.event, ...(run.reason && { reason: run.reason }), operation: run.operationId };
  const log = [...target.at, step.log];
  const text =
    target.events.length > 0 ? setInJson(target.text, [...log, -1], event) : setInJson(target.text, log, [event]);
  return withFields(text, target, fieldsFor(target, step));
}

function write(run: Run, step: JsonMergeStep, { file, mode, text: read }: Target, text: Buffer | string): void {
  const recheck = (): void => {
    if (readTarget(run, step)?.text !== read) throw new BackstepError('stale', { path: step.path });
  };
  replaceFile(file, text, { mode, recheck });
  run.dirty.add(path.dirname(file));
}

export const jsonMergeKind: StepKind<JsonMergeStep> = {
  position: (run, step) => (ourEvent(run, readTarget(run, step)) >= 0 ? 'after' : 'before'),
  resolve(run, step) {
    const target = readTarget(run, step);
    if (!target) return null;
    const fields = fieldsFor(target, step).map(({ at }) => ({ at, value: valueAt(target.record, at) }));
    const before = saveBytes(run.ctx, Buffer.from(target.text)).hash;
    return { ...step, found: { fields, before, after: sha256(merged(run, target, step)) } };
  },
  prepare: () => undefined,
  apply(run, step) {
    const target = readTarget(run, step);
    if (target) write(run, step, target, merged(run, target, step));
  },
  reverse(run, step) {
    const target = readTarget(run, step);
    const index = ourEvent(run, target);
    if (!target || index < 0 || !step.found) return;
    if (sha256(target.text) === step.found.after)
      return write(run, step, target, loadBytes(run.ctx, step.found.before));
    const others = target.events.filter((_, at) => at !== index);
    write(
      run,
      step,
      target,
      withFields(target.text, target, [{ at: [step.log], value: others }, ...step.found.fields]),
    );
  },
};
