import { hashOfLine } from '../audit/compass-log';
import type { AuditEvent, Mark } from '../audit/entry';
import { foreignEvent, namer, type Reading } from '../audit/foreign';
import { type Notice, notice } from '../errors';
import { parseRecord } from '../files/json';
import { textIn, timeIn } from '../skills/manifest/entry';

const SPAN = /^rolled back (?:\S+ )?from (\S{1,200}) to (\S{1,200}?)[.:,]?(?:\s+(.*))?$/is;

/** The rollbacks in a SkillCompass log, and whether its chain holds. */
export function readCompassLog(text: string, subject: AuditEvent['subject']): Omit<Reading, 'stamp'> {
  const lines = text
    .split(/\r\n?|\n/)
    .flatMap((raw, at) => (raw.trim() ? [{ seq: at + 1, line: parseRecord(raw.trim()) }] : []));
  const ids = new Set(lines.map(({ line }) => line?.entryId));
  const name = namer();
  const found: Reading['found'] = [];
  let problem: Notice | null = null;
  let previous: unknown = null;
  let afterUnchained = false;
  let [unchained, unreadable] = [0, 0];
  for (const { seq, line } of lines) {
    if (!line) {
      unreadable += 1;
      continue;
    }
    const chained = typeof line.entryHash === 'string';
    if (chained) {
      // SkillCompass continues from the last line, whatever it is. Backstep continues from the last one with a hash.
      const linked = (line.previousHash ?? null) === previous || (afterUnchained && !line.previousHash);
      if (!linked || line.entryHash !== hashOfLine(line)) problem ??= notice('log-altered', { line: seq });
      previous = line.entryHash;
    } else unchained += 1;
    afterUnchained = !chained;

    const id = textIn(line.entryId)?.slice(0, 200);
    if (textIn(line.type)?.toLowerCase() !== 'rollback' || ids.has(`${id}-reversed`)) continue;
    const [time, message] = [timeIn(line.timestamp ?? line.date), textIn(line.message)];
    const [, from = null, to = null, rest] = SPAN.exec(message ?? '') ?? [];
    const reason = textIn(line.reason) ?? (from ? rest : message) ?? null;
    const operation = id ?? name(subject.name.toLowerCase(), time);
    const mark: Mark | null = chained ? problem && 'broken' : 'unchained';
    found.push({
      seq,
      mark,
      event: foreignEvent(time, { action: 'skill.rollback', subject, from, to, reason, operation }),
    });
  }
  const remarks = [
    ...(unchained > 0 ? [notice('log-unchained', { count: unchained })] : []),
    ...(unreadable > 0 ? [notice('log-unreadable-lines', { count: unreadable })] : []),
  ];
  return { count: lines.length, found, problem, remarks };
}
