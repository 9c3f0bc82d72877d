import type { NewEntryRow } from '@/db/queries/audit';
import { isRecord } from '../collections';
import { type Notice, notice } from '../errors';
import { parseRecord } from '../files/json';
import { LIMITS } from '../limits';
import type { Anchor } from './anchor';
import { entryHash } from './entry';

// An entry as it leaves the machine, in an export or through a remote: its hash and its record, on one line.

export interface Line extends Pick<NewEntryRow, 'seq' | 'hash' | 'record'> {
  value: Record<string, unknown>;
}

export function linesOf(rows: Pick<NewEntryRow, 'hash' | 'record'>[]): string {
  return rows.map(({ hash, record }) => `{"hash":"${hash}","record":${record}}\n`).join('');
}

/** A line must be exactly as Backstep writes it: one with a repeated key could be read in two ways. */
export function readLine(text: string): Line | undefined {
  const line = text.length <= LIMITS.auditEntryBytes ? parseRecord(text) : undefined;
  if (!line || !isRecord(line.record)) return undefined;
  const { hash, record: value } = line;
  const { seq } = value;
  if (typeof hash !== 'string' || !/^[0-9a-f]{64}$/.test(hash) || typeof seq !== 'number') return undefined;
  const read = { seq, hash, record: JSON.stringify(value), value };
  return Number.isSafeInteger(seq) && seq > 0 && linesOf([read]) === `${text}\n` ? read : undefined;
}

/** Why a line is not the one that follows `previous`. */
export function linkProblem(previous: Anchor, line: Line | undefined): Notice | null {
  const seq = previous.count + 1;
  if (line && line.seq !== seq) return notice('audit-misplaced', { seq, found: line.seq });
  return line && line.hash === entryHash(previous.head, line.record) ? null : notice('audit-altered', { seq });
}

/** Why the entries, which end at `end`, are not those that were signed. */
export function endProblem(end: Anchor, { count, hash }: { count: number; hash: string }): Notice | null {
  if (end.count < count) return notice('audit-cut-off', { seq: end.count + 1, expected: count });
  if (end.count > count) return notice('audit-unsigned', { seq: count + 1 });
  return end.head === hash ? null : notice('audit-rewritten');
}
