import { sha256 } from '../files/hash';
import { parseRecord } from '../files/json';
import { decodeText } from '../files/text';

// SkillCompass's audit.jsonl: one JSON object a line, each hashed together with the hash of the one before.

export interface CompassEvent {
  type: 'rollback' | 'undo' | 'improve';
  severity: 'INFO' | 'WARN';
  skillHash: string;
  message: string;
}

const NEWLINE = 0x0a;

/** Only these keys are hashed, and their order is part of the hash. */
const HASHED = ['timestamp', 'type', 'severity', 'skillHash', 'findings', 'message', 'previousHash', 'entryId'];

export function hashOfLine(line: Record<string, unknown>): string {
  const previous = typeof line.previousHash === 'string' ? line.previousHash : '';
  return sha256(JSON.stringify(Object.fromEntries(HASHED.map((key) => [key, line[key]]))) + previous);
}

export function lastLineOffset(log: Buffer): number {
  return log.length < 2 ? 0 : log.lastIndexOf(NEWLINE, log.length - 2) + 1;
}

/** Lines from the end, so that a long log costs no more than a short one. */
function* linesBackwards(log: Buffer): Generator<string> {
  for (let rest = log; rest.length > 0; rest = rest.subarray(0, lastLineOffset(rest))) {
    const lines = decodeText(rest.subarray(lastLineOffset(rest))).split('\r');
    for (const line of lines.reverse()) if (line.trim()) yield line.trim();
  }
}

/** Whether another program left half a line at the end. */
export function endsInBrokenLine(log: Buffer): boolean {
  const [last] = linesBackwards(log);
  return last !== undefined && !parseRecord(last);
}

export function hasEntry(log: Buffer, entryId: string): boolean {
  return log.includes(`"entryId":${JSON.stringify(entryId)},"entryHash":`);
}

/** The text to append: chained to the last line that has a hash, and on a line of its own whatever came before. */
export function chainedLine(
  log: Buffer,
  { type, severity, skillHash, message }: CompassEvent,
  entryId: string,
  time: number,
): string {
  let previousHash: string | null = null;
  for (const line of linesBackwards(log)) {
    const hash = parseRecord(line)?.entryHash;
    if (typeof hash !== 'string') continue;
    previousHash = hash;
    break;
  }
  const entry = {
    timestamp: new Date(time).toISOString(),
    type,
    severity,
    skillHash,
    findings: [],
    message,
    previousHash,
    entryId,
  };
  const entryHash = hashOfLine(entry);
  return `${log.length > 0 && log.at(-1) !== NEWLINE ? '\n' : ''}${JSON.stringify({ ...entry, entryHash })}\n`;
}
