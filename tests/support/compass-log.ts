import { sha } from './scratch';

const HASHED = ['timestamp', 'type', 'severity', 'skillHash', 'findings', 'message', 'previousHash', 'entryId'];

export const linesOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** SkillCompass's rule for a sound log, written apart from the code under test. */
export function chainHolds(lines) {
  return lines.every((line, at) => {
    const previous = lines[at - 1]?.entryHash ?? null;
    const hashed = JSON.stringify(Object.fromEntries(HASHED.map((key) => [key, line[key]])));
    return line.previousHash === previous && line.entryHash === sha(hashed + (previous ?? ''));
  });
}
