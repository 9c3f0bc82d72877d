import { eachInOutline, keepingLineEnds, type Line, pairOf, withValue } from './markdown';
import { taskOf } from './phases';

// Resetting keeps a phase's plan and erases its execution.

const PENDING = '⏳ Pending';
const EXECUTION = /^(completed|duration|commit|time|variance status|actual_\w+)$/;

function isLearning(line: Line): boolean {
  return (
    !line.isHeading &&
    line.headings.some((heading) => /^\W*Learnings\b/i.test(heading)) &&
    !/^(----*)?$/.test(line.text.trim())
  );
}

/** Nothing for a template's `[placeholders]`. */
function learningOf(line: Line): string[] {
  const text = isLearning(line) && line.text.replace(/^\s*[-*]\s+/, '').trim();
  return text === false || /^(\[.*\]|<!--.*-->|\*[^*].*\*)$/.test(text) ? [] : [text];
}

function fromLines(text: string, each: (line: Line) => string[]): string[] {
  const found: string[] = [];
  for (const line of eachInOutline(text)) found.push(...each(line));
  return found;
}

/** What a phase file has under `Learnings`. */
export function learningsIn(text: string): string[] {
  return fromLines(text, learningOf);
}

function resetLine({ text, inCode, row }: Line): string[] {
  if (inCode) return [text];
  if (row && ['actual', 'variance', 'status'].some((column) => row.has(column))) {
    const columns = [...row.keys()];
    const status = row.has('assumption') ? ' Untested ' : ' ⏳ ';
    const reset = (cell: string, at: number): string => {
      const column = columns[at - 1];
      if (column === 'status') return cell.trim() ? status : cell;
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
  const reset = (line: Line): string[] => (learningOf(line).length > 0 ? [] : resetLine(line));
  return keepingLineEnds(text, (unix) => fromLines(unix, reset).join('\n'));
}

export function resetTask(text: string, task: string): string {
  const reset = (line: Line): string[] => (taskOf(line)?.id === task ? resetLine(line) : [line.text]);
  return keepingLineEnds(text, (unix) => fromLines(unix, reset).join('\n'));
}
