import MarkdownIt, { type Token } from 'markdown-it';

export interface Block {
  kind: 'heading' | 'prose' | 'row' | 'code';
  /** Its first and last line in the file, counting from 1. */
  line: number;
  last: number;
  text: string;
  /** A heading's level. */
  level: number;
  /** What it lies in, most closely. */
  within: 'steps' | 'bullets' | 'quote' | null;
  /** The marks that would close a fence that is left open. */
  unclosed: string | null;
}

/** Bounds the memory that a tree takes. Later lines belong to no block. */
const PARSED_LINES = 20_000;

const CONTAINERS: Record<string, Block['within']> = { ol: 'steps', ul: 'bullets', blockquote: 'quote' };

// Blocks are all that the checks need, and most of the time goes on parsing what is inside them.
const parser = new MarkdownIt().disable(['inline', 'linkify', 'replacements', 'smartquotes', 'text_join', 'reference']);

/** The leaves of the Markdown tree, in order. `firstLine` is where `text` begins in its file. */
export function parseBlocks(text: string, firstLine = 1): Block[] {
  // A lone CR would count as a line end here and nowhere else.
  const lines = text.replaceAll('\r', ' ').split('\n', PARSED_LINES + 1);
  const whole = lines.length <= PARSED_LINES;
  const tokens = parser.parse(lines.join('\n'), {});
  const open: Block['within'][] = [];
  return tokens.flatMap((token, at): Block[] => {
    const container = CONTAINERS[token.tag];
    if (container && token.nesting > 0) open.push(container);
    else if (container) open.pop();
    const kind = kindOf(token);
    if (!kind || !token.map) return [];
    const [from, to] = token.map;
    const source = { heading: tokens[at + 1]?.content, prose: tokens[at + 1]?.content, row: lines[from] };
    return [
      {
        kind,
        line: from + firstLine,
        last: to + firstLine - 1,
        text: kind === 'code' ? token.content : (source[kind] ?? ''),
        level: kind === 'heading' ? Number(token.tag.slice(1)) : 0,
        within: open.at(-1) ?? null,
        unclosed: whole && isUnclosed(token, to - from) ? token.markup : null,
      },
    ];
  });
}

function kindOf({ type }: Token): Block['kind'] | null {
  if (type === 'fence' || type === 'code_block') return 'code';
  if (type === 'heading_open') return 'heading';
  if (type === 'tr_open') return 'row';
  return type === 'paragraph_open' ? 'prose' : null;
}

/** A closed fence spans two lines more than it holds. One inside a list ends with its item, and does no harm. */
function isUnclosed({ type, level, content }: Token, span: number): boolean {
  return type === 'fence' && level === 0 && span < (content ? content.replace(/\n$/, '').split('\n').length : 0) + 2;
}

/** The headings that lie more than one level below the one above, or under such a one, with the level that fits. */
export function misplacedHeadings(blocks: Block[]): { heading: Block; level: number }[] {
  const above: { written: number; level: number }[] = [];
  return blocks.flatMap((heading) => {
    if (heading.kind !== 'heading' || heading.within) return [];
    while ((above.at(-1)?.written ?? 0) >= heading.level) above.pop();
    const parent = above.at(-1);
    const level = parent ? parent.level + 1 : heading.level;
    above.push({ written: heading.level, level });
    return level === heading.level ? [] : [{ heading, level }];
  });
}
