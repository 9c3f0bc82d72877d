import { compareText } from '../../collections';
import { taskId } from '../names';
import { FOLDER, OLD_POSITIONS, phaseOfFile, STATE, type Texts, TOKEN_USAGE, TRANSPONDER } from './files';
import { amountIn, countIn, eachInOutline, fieldIn, type Line, pairOf } from './markdown';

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
  const groups = [...Map.groupBy(files, ([file]) => phaseOfFile(file))];
  const phases = groups.flatMap(([number, group]) => (number === null ? [] : readPhase(number, group)));
  return {
    phases: new Map(phases.sort((a, b) => a.number - b.number).map((phase) => [phase.number, phase])),
    position: readPosition(texts),
    usage: readUsage(texts.get(TOKEN_USAGE) ?? ''),
  };
}

type TaskName = Pick<Task, 'id' | 'name'>;

/** Lines under one heading share their list of headings. */
const tasksUnder = new WeakMap<string[], TaskName | null>();

export function taskOf({ headings }: Line): TaskName | null {
  return tasksUnder.getOrInsertComputed(headings, () => headings.map(taskIn).find(Boolean) ?? null);
}

function taskIn(heading: string): TaskName | null {
  const [, number = '', name = ''] = /^Task\s+(\d+\.\d+)\s*[:.\-–—]?\s*(.*)$/is.exec(heading) ?? [];
  const id = taskId(number);
  return id ? { id, name } : null;
}

/** A template lists every status, with bars between. */
function saysDone(status: string | undefined): boolean {
  return /^\W*(✅|(complete|completed|done)\b)/i.test(status ?? '') && !status?.includes('|');
}

/** The first value of each field, of the phase itself or of one task. */
type Fields = Map<string, string>;

const FIELDS = ['status', 'commit', 'estimated_cost', 'actual_cost'];

function cellOf({ row }: Line, label: RegExp, column: string): number | null {
  return row && label.test(row.values().next().value ?? '') ? amountIn(row.get(column)) : null;
}

function readPhase(number: number, files: [string, string][]): Phase {
  const own: Fields = new Map();
  const sections = new Map<string, { task: TaskName; fields: Fields }>();
  let name: string | undefined;
  const cells: Record<'estimate' | 'estimated' | 'actual', number | null> = {
    estimate: null,
    estimated: null,
    actual: null,
  };
  for (const [, text] of files) {
    for (const line of eachInOutline(text)) {
      if (line.inCode || !line.text) continue;
      const task = taskOf(line);
      if (task && !sections.has(task.id)) sections.set(task.id, { task, fields: new Map() });
      const fields = (task && sections.get(task.id)?.fields) ?? own;
      const pair = pairOf(line.text);
      if (pair && FIELDS.includes(pair[0]) && !fields.has(pair[0])) fields.set(...pair);
      if (task) continue;
      if (line.isHeading) name ??= /^Phase\s+\d+\s*[:\-–—]\s*(.+)$/is.exec(line.headings.at(-1) ?? '')?.[1];
      cells.estimate ??= cellOf(line, /^est\.? cost$/i, 'estimate');
      cells.estimated ??= cellOf(line, /^total cost$/i, 'estimated');
      cells.actual ??= cellOf(line, /^total cost$/i, 'actual');
    }
  }
  const complete = saysDone(own.get('status')) || files.some(([file]) => /\/LOGBOOK\.md$/i.test(file));
  const tasks = [...sections.values()].map(({ task, fields }): Task => {
    const status = fields.get('status');
    const commit = /\b[0-9a-f]{7,64}\b/.exec(fields.get('commit') ?? '')?.[0] ?? null;
    return { ...task, done: status === undefined ? complete : saysDone(status), commit };
  });
  return {
    number,
    name: name ?? null,
    complete,
    estimated: cells.estimate ?? cells.estimated ?? amountIn(own.get('estimated_cost')),
    actual: cells.actual ?? amountIn(own.get('actual_cost')),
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
  for (const { row } of eachInOutline(text)) {
    const phase = countIn(row?.get('phase'));
    if (row && phase !== null && !row.has('task'))
      byPhase.set(phase, {
        estimated: amountIn(row.get('est.')),
        actual: amountIn(row.get('actual') ?? row.get('cost')),
      });
  }
  return { total: amountIn(fieldIn(text, 'Total Cost') ?? fieldIn(text, 'Estimated Cost')), byPhase };
}
