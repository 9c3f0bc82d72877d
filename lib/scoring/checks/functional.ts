import { unique } from '../../collections';
import { FAILURE, lacks, OUTCOME, UNFINISHED } from './cues';
import type { SkillDocument } from './document';
import type { Block } from './markdown';
import { costUnder, type Problem } from './problem';
import type { DeadReference } from './references';
import { count, lengthInWords } from './words';

/** A number near the start, as in "Step 2:", "Paso 2", "2)" or "第二步", whatever the word beside it. */
const NUMBERED =
  /^[*_]{0,2}(?:(?:\p{L}{1,12} ?)?[\d０-９]{1,2}(?:[.:)：、．）*]|\s[-–—]|$)|\p{L}{1,12} ?\d{1,2}\s|第.{1,3}[步阶階]|[一二三四五六七八九]、|[①-⑨])/u;
/** More than this says nothing more about whether a body is thin. */
const ENOUGH_CHARACTERS = 4000;

export function isStep({ kind, within, text }: Block): boolean {
  return within === 'steps' || ((kind === 'heading' || kind === 'prose') && NUMBERED.test(text));
}

export function functionalProblems({ blocks, body, bodyLine }: SkillDocument, dead: DeadReference[]): Problem[] {
  const content = blocks.filter(({ kind }) => kind !== 'heading');
  if (!content.length) return [{ rule: 'no-body', cost: 100 }];
  // Saying a thing twice adds nothing.
  const distinct = unique(content.flatMap(({ text }) => text.split('\n'))).join('\n');
  const words = lengthInWords(distinct.slice(0, ENOUGH_CHARACTERS));
  const thin = costUnder(words, [
    [25, 35],
    [60, 20],
    [120, 10],
  ]);
  const problems: Problem[] = [
    { rule: 'body-thin', cost: thin, params: { words } },
    { rule: 'no-steps', cost: stepsCost(blocks) },
    { rule: 'no-examples', cost: hasExample(content) ? 0 : 10 },
    { rule: 'no-failure-guidance', cost: lacks(body, FAILURE) ? 10 : 0 },
    { rule: 'no-outcome', cost: lacks(body, OUTCOME) ? 10 : 0 },
    ...blocks.flatMap((block, at) => gapProblems(block, blocks[at + 1])),
    ...dead.flatMap(missingFile),
  ];
  return problems.filter(({ cost }) => cost > 0).map((problem) => ({ line: bodyLine, ...problem }));
}

/** A reference made of lists, tables or code guides an agent too, though less firmly than steps in order. */
function stepsCost(blocks: Block[]): number {
  if (blocks.filter(isStep).length >= 2) return 0;
  const pieces = blocks.filter(({ kind, within }) => within === 'bullets' || kind === 'code' || kind === 'row');
  return pieces.length >= 3 ? 15 : 25;
}

function hasExample(blocks: Block[]): boolean {
  if (blocks.some(({ kind, within }) => kind === 'code' || kind === 'row' || within === 'quote')) return true;
  return blocks.reduce((spans, { text }) => spans + count(text, /`[^`\n]{1,200}`/g), 0) >= 3;
}

function gapProblems({ kind, level, text, line }: Block, next: Block | undefined): Problem[] {
  if (kind === 'prose' && UNFINISHED.test(text)) return [{ rule: 'unfinished', cost: 10, line, evidence: text }];
  if (kind !== 'heading' || (next && (next.kind !== 'heading' || next.level > level))) return [];
  return [{ rule: 'section-empty', cost: 10, line, params: { heading: text.slice(0, 200) }, evidence: text }];
}

function missingFile({ path, line, meant }: DeadReference): Problem[] {
  return meant ? [] : [{ rule: 'file-missing', cost: 15, line, params: { path }, evidence: path }];
}
