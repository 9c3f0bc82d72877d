import { eachLine, lineEndOf, withLf } from '../../files/line-ends';

// A language model writes Autopilot's files, so these read loosely, and edits keep every line that they do not know.

/** How much of a value, a heading and a table is read. Each line below a heading or a header costs their length again. */
const MOST = { characters: 2000, heading: 300, cells: 40 };

function plain(text: string): string {
  return text
    .trim()
    .slice(0, MOST.characters)
    .replace(/[*`\uFEFF]/g, '')
    .normalize('NFKC')
    .trim();
}

export function linesIn(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

function cellsOf(line: string): string[] | null {
  const row = line.trim();
  return row.startsWith('|')
    ? row
        .replace(/^\||\|$/g, '')
        .split('|', MOST.cells)
        .map(plain)
    : null;
}

/** The name and value of a `Name: value` line, bold or in a list, or of a table's row of two cells. */
export function pairOf(line: string): [string, string] | null {
  const cells = cellsOf(line);
  const [, name, value] =
    cells?.length === 2 ? ['', ...cells] : (/[:：]/.test(line) && /^[-+]?([\w .]+):(.*)$/s.exec(plain(line))) || [];
  return name === undefined || value === undefined ? null : [name.trim().toLowerCase(), value.trim()];
}

export function fieldIn(text: string, name: string): string | undefined {
  for (const line of eachLine(text)) {
    const pair = pairOf(line);
    if (pair?.[0] === name.toLowerCase()) return pair[1];
  }
  return undefined;
}

/** The line with another value, in the style that it has. */
export function withValue(line: string, value: string): string {
  if (cellsOf(line)) return line.replace(/^(\s*\|[^|]*\|).*$/s, (_, name) => `${name} ${value} |`);
  return line.replace(/^([^:：]*[:：]\**).*$/s, (_, name) => `${name} ${value}`);
}

const OTHER_UNIT = /^ ?(?:[%¢€£¥円元万]|(?:k|cents?|eur|euros?|gbp|jpy|cny|tokens)\b)/i;

/** Dollars. A figure that could be read two ways, such as `$0,85` or `$1 200`, or is in another unit, is unknown. */
export function amountIn(text: string | undefined): number | null {
  const start = plain(text ?? '');
  const [read = '', digits = ''] = /^[~≈+\s]*(?:(?:USD|US\$|\$)\s*)?(\d[\d,.]*|\.\d+)(?![\w%,.])/.exec(start) ?? [];
  const rest = start.slice(read.length);
  if (OTHER_UNIT.test(rest) || (/^\d+$/.test(digits) && /^[ '’]\d{3}\b/.test(rest))) return null;
  const figure = digits.replace(/[,.]$/, '');
  return /^([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?$/.test(figure) && figure ? Number(figure.replaceAll(',', '')) : null;
}

export function countIn(text: string | undefined): number | null {
  const digits = /^(?:phase\s*)?(\d{1,6})(?![\d.])/i.exec(text ?? '')?.[1];
  return digits === undefined ? null : Number(digits);
}

export function dollars(amount: number | null): string {
  return amount === null ? 'unknown' : `$${amount.toFixed(3).replace(/0$/, '')}`;
}

export interface Line {
  text: string;
  /** The headings above it or on it, outermost first. */
  headings: string[];
  isHeading: boolean;
  inCode: boolean;
  /** Set on a table's data rows: its cells, by the header's names in lower case. */
  row: Map<string, string> | null;
}

export function outlineOf(text: string): Line[] {
  return [...eachInOutline(text)];
}

export function* eachInOutline(text: string): Generator<Line> {
  let headings: string[] = [];
  let header: string[] | null = null;
  let inCode = false;
  for (const line of eachLine(text)) {
    if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
    const [, marks, title = ''] = (!inCode && /^\uFEFF?\s{0,3}(#{1,6})\s(.*)$/s.exec(line)) || [];
    if (marks)
      headings = [
        ...Array.from({ length: marks.length - 1 }, (_, at) => headings[at] ?? ''),
        plain(title).slice(0, MOST.heading),
      ];
    const cells = inCode ? null : cellsOf(line);
    const names: string[] | null = cells?.every((cell) => /^:?-+:?$/.test(cell)) ? null : header;
    header = cells && (header ?? cells.map((cell) => cell.toLowerCase()));
    const row = cells && names && new Map(names.map((name, at) => [name, cells[at] ?? '']));
    yield { text: line, headings, isHeading: marks !== undefined, inCode, row };
  }
}

/** Applies an edit that works on LF line ends, and gives the result the line ends that the text had. */
export function keepingLineEnds(text: string, edit: (text: string) => string): string {
  const [edited, end] = [edit(withLf(text)), lineEndOf(text)];
  return end === '\n' ? edited : edited.replaceAll('\n', end);
}

/** An opening marker that has lost its partner is text like any other, and so is what follows it. */
const MARKED = /(?:(?<!\n)\n+)?<!-- backstep:(\w+) -->\n(?:(?!<!-- backstep:)[\s\S])*?<!-- \/backstep:\1 -->/g;

/** Adds Backstep's section of this name at the end, in place of an earlier one. */
export function withSection(text: string, name: string, body: string): string {
  return keepingLineEnds(text, (unix) => {
    const rest = unix.replace(MARKED, (section, found) => (found === name ? '' : section)).replace(/(?<!\n)\n+$/, '');
    return `${rest}${rest ? '\n\n' : ''}<!-- backstep:${name} -->\n${body.trim()}\n<!-- /backstep:${name} -->\n`;
  });
}

export function withoutSections(text: string): string {
  return withLf(text).replace(MARKED, '');
}
