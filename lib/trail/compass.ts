import { hashOfLine } from '../audit/compass-log';
import type { AuditEvent, Mark } from '../audit/entry';
import { foreignEvent, namer, type Reading } from '../audit/foreign';
import { type Notice, notice } from '../errors';
import { parseRecord } from '../files/json';
import { eachLine } from '../files/line-ends';
import { textIn, timeIn } from '../skills/manifest/entry';

const SPAN = /^rolled back (?:\S+ )?from (\S{1,200}) to (\S{1,200}?)[.:,]?(?:\s+(.*))?$/is;
const REVERSED = '-reversed';

/** The rollbacks in a SkillCompass log, and whether its chain holds. */
export function readCompassLog(text: string, subject: AuditEvent['subject']): Omit<Reading, 'stamp'> {
  const reversed = new Set<string>();
  const name = namer();
  const found: Reading['found'] = [];
  let problem: Notice | null = null;
  let previous: unknown = null;
  let afterUnchained = false;
  let [seq, count, unchained, unreadable] = [0, 0, 0, 0];
  for (const raw of eachLine(text)) {
    seq += 1;
    if (!raw.trim()) continue;
    count += 1;
    const line = parseRecord(raw.trim());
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
    if (id?.endsWith(REVERSED)) reversed.add(id.slice(0, -REVERSED.length));
    if (textIn(line.type)?.toLowerCase() !== 'rollback') continue;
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
  return { count, found: found.filter(({ event }) => !reversed.has(event.operation)), problem, remarks };
}
