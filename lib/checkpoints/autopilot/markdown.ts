// A language model writes Autopilot's files, so these read loosely, and edits keep every line that they do not know.

export function plain(text: string): string {
  return text
    .replace(/[*`\uFEFF]/g, '')
    .normalize('NFKC')
    .trim();
}

export function linesIn(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

export function cellsOf(line: string): string[] | null {
  const row = line.trim();
  return row.startsWith('|')
    ? row
        .replace(/^\||\|$/g, '')
        .split('|')
        .map(plain)
    : null;
}

/** The name and value of a `Name: value` line, bold or in a list, or of a table's row of two cells. */
export function pairOf(line: string): [string, string] | null {
  const cells = cellsOf(line);
  const [, name, value] =
    cells?.length === 2 ? ['', ...cells] : (/^(?:- *)?([\w .]+?) *: *(.*)$/.exec(plain(line)) ?? []);
  return name === undefined || value === undefined ? null : [name.toLowerCase(), value];
}

export function fieldIn(text: string, name: string): string | undefined {
  for (const line of linesIn(text)) {
    const pair = pairOf(line);
    if (pair?.[0] === name.toLowerCase()) return pair[1];
  }
  return undefined;
}

/** The line with another value, in the style that it has. */
export function withValue(line: string, value: string): string {
  if (cellsOf(line)) return line.replace(/^(\s*\|[^|]*\|).*$/, (_, name) => `${name} ${value} |`);
  return line.replace(/^([^:]*:\**).*$/, (_, name) => `${name} ${value}`);
}

/** Dollars. A figure that could be read two ways, such as `$0,85`, is unknown. */
export function amountIn(text: string | undefined): number | null {
  const figure = /^[~≈+\s]*(?:US)?\$?\s*(\d[\d,.]*|\.\d+)(?![\w%,.])/.exec(text ?? '')?.[1]?.replace(/[,.]$/, '') ?? '';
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
  let headings: string[] = [];
  let header: string[] | null = null;
  let inCode = false;
  return linesIn(text).map((line) => {
    if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
    const [, marks, title = ''] = (!inCode && /^\uFEFF?\s{0,3}(#{1,6})\s+(.*)$/.exec(line)) || [];
    if (marks) headings = [...Array.from({ length: marks.length - 1 }, (_, at) => headings[at] ?? ''), plain(title)];
    const cells = inCode ? null : cellsOf(line);
    const names = cells?.every((cell) => /^:?-+:?$/.test(cell)) ? null : header;
    header = cells && (header ?? cells.map((cell) => cell.toLowerCase()));
    const row = cells && names && new Map(names.map((name, at) => [name, cells[at] ?? '']));
    return { text: line, headings, isHeading: marks !== undefined, inCode, row };
  });
}

/** Applies an edit that works on LF line ends, and gives the result the line ends that the text had. */
export function keepingLineEnds(text: string, edit: (text: string) => string): string {
  const edited = edit(text.replaceAll('\r\n', '\n'));
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

const MARKED = /\n*<!-- backstep:(\w+) -->\n[\s\S]*?<!-- \/backstep:\1 -->/g;

/** Adds Backstep's section of this name at the end, in place of an earlier one. */
export function withSection(text: string, name: string, body: string): string {
  return keepingLineEnds(text, (unix) => {
    const rest = unix.replace(MARKED, (section, found) => (found === name ? '' : section)).replace(/\n+$/, '');
    return `${rest}${rest ? '\n\n' : ''}<!-- backstep:${name} -->\n${body.trim()}\n<!-- /backstep:${name} -->\n`;
  });
}

export function withoutSections(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(MARKED, '');
}
