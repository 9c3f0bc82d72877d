import { diffArrays } from 'diff';

// Runs in the browser too, for the rows on screen.

export interface Span {
  text: string;
  changed: boolean;
}

/** Longer lines are marked as wholes. */
export const LONGEST_MARKED_LINE = 5000;
const LONGEST_EDIT = 400;
/** With less in common than this, marks would only be confetti. */
const LEAST_SHARED = 0.25;

const WORD_PART = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー])[\p{L}\p{N}_]/u;
let graphemes: Intl.Segmenter | undefined;

/** Words where a script has spaces, and whole user-perceived characters elsewhere. */
function tokenise(line: string): string[] {
  if (/^[\t -~]*$/.test(line)) return line.match(/\w+|./g) ?? [];
  graphemes ??= new Intl.Segmenter();
  const tokens: string[] = [];
  let inWord = false;
  for (const { segment } of graphemes.segment(line)) {
    const isPart = WORD_PART.test(segment);
    tokens.push(isPart && inWord ? tokens.pop() + segment : segment);
    inWord = isPart;
  }
  return tokens;
}

/** Both lines cut into changed and unchanged spans; null where they should be marked as wholes. */
export function markWords(before: string, after: string): [Span[], Span[]] | null {
  if (Math.max(before.length, after.length) > LONGEST_MARKED_LINE) return null;
  const parts = diffArrays(tokenise(before), tokenise(after), { maxEditLength: LONGEST_EDIT });
  if (!parts) return null;
  const spans = parts.map(({ value, added, removed }) => ({ text: value.join(''), added, removed }));
  const weight = (text: string): number => text.replace(/\s/g, '').length;
  const shared = spans.reduce((total, span) => total + (span.added || span.removed ? 0 : weight(span.text)), 0);
  if (shared < LEAST_SHARED * Math.min(weight(before), weight(after))) return null;
  const side = (own: 'added' | 'removed', other: 'added' | 'removed'): Span[] =>
    joined(spans.filter((span) => !span[other]).map((span) => ({ text: span.text, changed: span[own] })));
  return [side('removed', 'added'), side('added', 'removed')];
}

/** A lone space between two changed words is marked with them, so a changed phrase reads as one; one at its edge is not. */
function joined(spans: Span[]): Span[] {
  const result: Span[] = [];
  spans.forEach(({ text, changed: own }, at) => {
    const last = result.at(-1);
    const changed = own || (text === ' ' && last?.changed === true && spans[at + 1]?.changed === true);
    if (last?.changed === changed) last.text += text;
    else result.push({ text, changed });
  });
  return result.flatMap((span) => {
    const [, lead = '', text = '', trail = ''] = (span.changed && /^( ?)(\S(?:.*\S)?)( ?)$/s.exec(span.text)) || [];
    if (!text) return span;
    return [
      { text: lead, changed: false },
      { text, changed: true },
      { text: trail, changed: false },
    ].filter((part) => part.text);
  });
}
