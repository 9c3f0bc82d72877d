import { compareText, groupBy } from '../../collections';
import { taskId } from '../names';
import { FOLDER, OLD_POSITIONS, phaseOfFile, STATE, type Texts, TOKEN_USAGE, TRANSPONDER } from './files';
import { amountIn, countIn, fieldIn, type Line, outlineOf, pairOf } from './markdown';

export interface Task {
  id: string;
  name: string;
  done: boolean;
  commit: string | null;
}

export interface Phase {
  number: number;
  name: string | null;
  complete: boolean;
  estimated: number | null;
  actual: number | null;
  tasks: Task[];
}

export interface Position {
  /** The phase that work has reached. One that is only about to start does not count. */
  phase: number | null;
  total: number | null;
  /** Whether that phase is said to be complete. */
  complete: boolean;
}

/** What Autopilot's files say, each fact from the first file that has it. */
export interface Facts {
  phases: Map<number, Phase>;
  position: Position;
  /** From the usage log, which keeps the rows of work that was rolled back. */
  usage: { total: number | null; byPhase: Map<number, { estimated: number | null; actual: number | null }> };
}

export function factsIn(texts: Texts): Facts {
  const files = [...texts].filter(([file]) => file.endsWith('.md')).sort(([a], [b]) => compareText(a, b));
  const groups = [...groupBy(files, ([file]) => phaseOfFile(file))];
  const phases = groups.flatMap(([number, group]) => (number === null ? [] : readPhase(number, group)));
  return {
    phases: new Map(phases.sort((a, b) => a.number - b.number).map((phase) => [phase.number, phase])),
    position: readPosition(texts),
    usage: readUsage(texts.get(TOKEN_USAGE) ?? ''),
  };
}

export function taskOf({ headings }: Line): { id: string; name: string } | null {
  for (const heading of headings) {
    const [, number = '', name = ''] = /^Task\s+(\d+\.\d+)\s*[:.\-–—]?\s*(.*)$/i.exec(heading) ?? [];
    const id = taskId(number);
    if (id) return { id, name };
  }
  return null;
}

/** A template lists every status, with bars between. */
function saysDone(status: string | undefined): boolean {
  return /^\W*(✅|(complete|completed|done)\b)/i.test(status ?? '') && !status?.includes('|');
}

function valueIn(lines: Line[], name: string): string | undefined {
  return lines.map((line) => pairOf(line.text)).find((pair) => pair?.[0] === name)?.[1];
}

function cellIn(lines: Line[], label: RegExp, column: string): number | null {
  const rows = lines.flatMap(({ row }) => (row && label.test([...row.values()][0] ?? '') ? [row] : []));
  return rows.map((row) => amountIn(row.get(column))).find((amount) => amount !== null) ?? null;
}

function readPhase(number: number, files: [string, string][]): Phase {
  const lines = files.flatMap(([, text]) => outlineOf(text)).filter((line) => !line.inCode);
  const byTask = groupBy(lines, (line) => taskOf(line)?.id);
  const own = byTask.get(undefined) ?? [];
  const titles = own.map((line) => /^Phase\s+\d+\s*[:\-–—]\s*(.+)$/i.exec(line.headings.at(-1) ?? '')?.[1]);
  const complete = saysDone(valueIn(own, 'status')) || files.some(([file]) => /\/LOGBOOK\.md$/i.test(file));
  const tasks = [...byTask.values()].flatMap((section): Task[] => {
    const task = section[0] && taskOf(section[0]);
    const status = valueIn(section, 'status');
    const commit = /\b[0-9a-f]{7,64}\b/.exec(valueIn(section, 'commit') ?? '')?.[0] ?? null;
    return task ? [{ ...task, done: status === undefined ? complete : saysDone(status), commit }] : [];
  });
  return {
    number,
    name: titles.find(Boolean) ?? null,
    complete,
    estimated:
      cellIn(own, /^est\.? cost$/i, 'estimate') ??
      cellIn(own, /^total cost$/i, 'estimated') ??
      amountIn(valueIn(own, 'estimated_cost')),
    actual: cellIn(own, /^total cost$/i, 'actual') ?? amountIn(valueIn(own, 'actual_cost')),
    tasks,
  };
}

function readPosition(texts: Texts): Position {
  const plans = ['flightplan.md', 'roadmap.md'].map((name) =>
    fieldIn(texts.get(`${FOLDER}/${name}`) ?? '', 'Total Phases'),
  );
  const planned = countIn(plans.find(Boolean));
  for (const text of [TRANSPONDER, STATE, ...OLD_POSITIONS].map((file) => texts.get(file) ?? '')) {
    const field = fieldIn(text, 'Phase');
    const phase = countIn(field);
    if (phase === null) continue;
    const status = fieldIn(text, 'Status') ?? '';
    const waiting = /^ready to/i.test(status);
    const total = planned ?? countIn(/(?:\bof\b|\/)\s*(\d+)/i.exec(field ?? '')?.[1]);
    return {
      phase: Math.max(0, phase - Number(waiting)),
      total,
      complete: waiting || /^(phase|project) complete/i.test(status),
    };
  }
  return { phase: null, total: planned, complete: false };
}

function readUsage(text: string): Facts['usage'] {
  const byPhase: Facts['usage']['byPhase'] = new Map();
  for (const { row } of outlineOf(text)) {
    const phase = countIn(row?.get('phase'));
    if (row && phase !== null && !row.has('task'))
      byPhase.set(phase, {
        estimated: amountIn(row.get('est.')),
        actual: amountIn(row.get('actual') ?? row.get('cost')),
      });
  }
  return { total: amountIn(fieldIn(text, 'Total Cost') ?? fieldIn(text, 'Estimated Cost')), byPhase };
}
