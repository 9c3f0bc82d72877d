import { keepingLineEnds, type Line, outlineOf, pairOf, withValue } from './markdown';
import { taskOf } from './phases';

// Resetting keeps a phase's plan and erases its execution.

const PENDING = '⏳ Pending';
const EXECUTION = /^(completed|duration|commit|time|variance status|actual_\w+)$/;

function isLearning(line: Line): boolean {
  return (
    !line.isHeading &&
    line.headings.some((heading) => /^\W*Learnings\b/i.test(heading)) &&
    !/^\s*(-{3,})?\s*$/.test(line.text)
  );
}

/** What a phase file has under `Learnings`, less a template's `[placeholders]`. */
export function learningsIn(text: string): string[] {
  return outlineOf(text)
    .filter(isLearning)
    .map((line) => line.text.replace(/^\s*[-*]\s+/, '').trim())
    .filter((line) => !/^(\[.*\]|<!--.*-->|\*[^*].*\*)$/.test(line));
}

function resetLine({ text, inCode, row }: Line): string[] {
  if (inCode) return [text];
  if (row && ['actual', 'variance', 'status'].some((column) => row.has(column))) {
    const columns = [...row.keys()];
    const reset = (cell: string, at: number): string => {
      const column = columns[at - 1];
      if (column === 'status') return cell.trim() ? ' ⏳ ' : cell;
      return column === 'actual' || column === 'variance' ? ' - ' : cell;
    };
    return [text.split('|').map(reset).join('|')];
  }
  const name = pairOf(text)?.[0] ?? '';
  if (EXECUTION.test(name)) return [];
  if (name === 'status') return [withValue(text, text.startsWith('status') ? 'pending' : PENDING)];
  return [text.replace(/^(\s*[-*] )\[[xX]\]/, '$1[ ]')];
}

export function resetPhase(text: string): string {
  const reset = (line: Line): string[] =>
    isLearning(line) && learningsIn(`# Learnings\n${line.text}`).length > 0 ? [] : resetLine(line);
  return keepingLineEnds(text, (unix) => outlineOf(unix).flatMap(reset).join('\n'));
}

export function resetTask(text: string, task: string): string {
  const reset = (line: Line): string[] => (taskOf(line)?.id === task ? resetLine(line) : [line.text]);
  return keepingLineEnds(text, (unix) => outlineOf(unix).flatMap(reset).join('\n'));
}
