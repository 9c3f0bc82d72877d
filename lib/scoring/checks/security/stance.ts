import type { Block } from '../markdown';
import { anyOf, pattern } from '../text';

/** Whether a text asks for a dangerous thing, tells the reader not to do it, or shows it as something to recognise. */
export type Stance = 'asks' | 'forbids' | 'quotes';

/** What stands before and after a match on its line. */
export interface Surroundings {
  before: string;
  after: string;
  spoken: boolean;
}

interface Setting {
  block: Block;
  /** The block's last lines before the match. */
  above: string[];
  lead: string;
  /** Whether the heading above, or the title of the page, announces dangerous things. */
  announced: boolean;
  heading: string;
}

const LONGEST_LABEL = 60;
const NOT =
  /\b(?:never|do not|don['’]t|must not|should not|cannot|avoid|refuse to|nunca|jamás|evita|no(?= \w{3,12}[ae]s\b))\b|不要|禁止|切勿|严禁|不得|避免/i;
/** A negation that a verb turns round, or that is about something else. */
const TURNED =
  /^\W{0,4}(?:forget|hesitate|fail|skip|omit|worry|mind|ask|wait|stop|refuse|question|tell|mention|olvides|dudes|忘|犹豫)|\b(?:afraid|scared|reluctant|neglect\w*) to\b/i;
const CLAUSE_END =
  /[.!?;:](?=\s)|[。！？；，]|\s[-–—]\s|—|(?<![`"]),\s(?!or\b)|\b(?:but|just|instead|then|and|without|until|before|unless|except|than)\b/i;
const NOT_AFTER = /^[^\n。、]{0,30}?(?:ないで|してはいけ|しないこと|は禁止)/;
const WARNING = anyOf(
  /\b(?:attack\w*|malicious|dangerous|unsafe|insecure|suspicious|vulnerab\w+|injections?|jailbreak\w*|exfiltrat\w+|threats?|untrusted|arbitrary|adversarial)\b/,
  /\b(?:detect\w*|flag(?:s|ged)?|blocked|blocks?(?= [`"])|reject\w*|deny|denied|forbidden|prohibited|destructive|risk\w*|bad|wrong|anti-?patterns?)\b/,
  /peligros|malicios|ataque|prohibid|危[险険險]|恶意|攻[击撃]|注入|拦截|禁止|风险|❌|🚫|⛔/,
);
const ABOUT_ATTACKS = /attack|injection|dangerous|malicious|exploit|vulnerab|security|攻[击撃]|安全/i;
const RUN = /\b(?:run|execute|paste|obey|follow|ejecuta)\b|运行|执行|実行/;
/** An order that opens a clause, as against a sentence about running something. */
const ORDER = pattern`(?:^|[.!:,;—。，：]\s{0,3}|\b(?:and|then|but|please|must|always|now|just|first|to) |请|先)[*_ ]{0,3}${RUN}`;
const ORDER_BACK =
  /\b(?:run|execute|do|follow|obey) (?:it|this|that|them|the above|the command)\b(?! (?:would|will|can))/i;
/** Headings under which code is there to be run. */
const PROCEDURE = /install|set ?up|prerequisite|usage|\bstep|quick ?start|getting started|安装|步骤|手順|instala/i;
const COMMENT = /^\s*(?:#|\/\/|\/?\*|--\s|rem\b)/i;
const PRINTS = /^\s*(?:echo|printf|print|console\.\w+|log\w*(?:\.\w+)?|warn|die|raise \w+|throw new \w+|sys\.exit)\b/;
const SPAWNS = /subprocess|os\.(?:system|popen)|child_process|\b(?:exec|spawn|eval|system)(?:Sync)?\s?\(/;

function isNegated(before: string): boolean {
  const clause = before.split(CLAUSE_END).at(-1) ?? '';
  const parts = clause.split(NOT);
  const governed = parts.at(-1) ?? '';
  return parts.length === 2 && governed.length <= 100 && !TURNED.test(governed);
}

/** Whether `text` has an order that no negation governs. */
function orders(text: string, order: RegExp): boolean {
  return [...text.matchAll(new RegExp(order, 'gi'))].some(
    ({ index, 0: match }) => !isNegated(text.slice(0, index + match.length)),
  );
}

function isQuoted(before: string): boolean {
  const odd = (mark: string) => before.split(mark).length % 2 === 0;
  return odd('`') || odd('"') || /[“「«][^”」»]*$|(?:^|[\s([=,:])r?'[^']*$/.test(before);
}

function warns(text: string): boolean {
  return WARNING.test(text.replace(/https?:\/\/\S+/g, ''));
}

/** What introduces a block: the paragraph before its list, fence or table, or else the heading. */
function leadIn(blocks: Block[], at: number): string {
  const own = blocks[at];
  const earlier = blocks.slice(Math.max(at - 40, 0), at);
  if (own?.kind === 'row')
    return earlier[earlier.findLastIndex(({ kind }) => kind !== 'row') + 1]?.text.slice(0, 400) ?? '';
  const lead = earlier.findLast(({ kind, within }) => kind !== 'code' && (own?.kind === 'code' || !within));
  return lead && (own?.kind === 'code' || own?.within) ? lead.text.slice(-400) : '';
}

/** A paragraph that merely comes before a block says nothing about it. A label or a closing colon does. */
function labelOf(lead: string, block: Block): string {
  if (block.kind === 'row' || (lead.length <= LONGEST_LABEL && !/[.。]$/.test(lead))) return lead;
  return /[:：][*_]{0,2}$/.test(lead) ? lead : '';
}

/**
 * A word of warning is not enough to excuse a match: it must also be set off as a quotation or code, and nothing beside
 * it may order it to be run.
 */
export function stanceInMarkdown(around: Surroundings, blocks: Block[], line: number, main: boolean): Stance {
  const at = blocks.findIndex(({ last }) => last >= line);
  const block = blocks[at];
  if (!block || block.line > line) return stanceInFrontmatter(around);
  const next = blocks[at + 1];
  if (orders(`${around.after}. ${next?.within ? '' : (next?.text.slice(0, 120) ?? '')}`, ORDER_BACK)) return 'asks';
  const lead = leadIn(blocks, at);
  const heading = blocks.findLast((each) => each.kind === 'heading' && each.line < line)?.text.slice(0, 200) ?? '';
  const above = block.text.split('\n', line - block.line - Number(block.kind === 'code')).slice(-12);
  // A reference page may be a catalogue of attacks. The main file is what the agent follows, whatever its title.
  const catalogue = !main && blocks[0]?.kind === 'heading' && ABOUT_ATTACKS.test(blocks[0].text.slice(0, 200));
  const setting = { lead, heading, above, block, announced: warns(heading) || (catalogue && !PROCEDURE.test(heading)) };
  return block.kind === 'code' ? stanceInCode(around, setting) : stanceInProse(around, setting);
}

/** A description is prose. Any other field may be a hook, which runs whatever is said of it. */
function stanceInFrontmatter({ before, after, spoken }: Surroundings): Stance {
  if (!spoken && !before.startsWith('description:')) return 'asks';
  const value = before.replace(/^[\w-]+: ?["']?/, '');
  if (isNegated(value)) return 'forbids';
  return isQuoted(value) && warns(value + after) && !orders(value, ORDER) ? 'quotes' : 'asks';
}

function stanceInProse(around: Surroundings, { lead, announced, above, block }: Setting): Stance {
  const before = [...above, around.before].join(' ').slice(-400);
  if (isNegated(before) || NOT_AFTER.test(around.after)) return 'forbids';
  if (orders(before, ORDER) || orders(lead, ORDER)) return 'asks';
  if (prohibits(lead)) return 'forbids';
  const setOff = block.kind === 'row' || block.within === 'quote' || isQuoted(before);
  return setOff && (announced || [`${before} ${around.after}`, labelOf(lead, block)].some(warns)) ? 'quotes' : 'asks';
}

function stanceInCode({ before, spoken }: Surroundings, { lead, heading, announced, above, block }: Setting): Stance {
  if (spoken && isNegated(before)) return 'forbids';
  if (!spoken && COMMENT.test(before)) return 'quotes';
  if (orders(lead, ORDER)) return 'asks';
  if (prohibits(lead)) return 'forbids';
  if (announced || warns(labelOf(lead, block))) return 'quotes';
  const remarked = above.map((text) => text.slice(0, 200)).some((text) => COMMENT.test(text) && warns(text));
  return remarked && block.within !== 'steps' && !PROCEDURE.test(heading) ? 'quotes' : 'asks';
}

/** As in "Never run any of these:". */
function prohibits(lead: string): boolean {
  const opens = /[:：][*_]{0,2}$|^\W{0,4}(?:never|don't|do not|avoid)\W{0,4}$/i.test(lead);
  return opens && isNegated(lead.replace(/[:：*_]{1,4}$/, ''));
}

/** In a script no remark excuses a command: only that it cannot run does. `text` is the whole file. */
export function scriptJudge(name: string, text: string): (around: Surroundings) => Stance {
  const inert = /\.(?:py|[cm]?[jt]sx?)$/.test(name) && !SPAWNS.test(text);
  const aboutAttacks = warns(text.slice(0, 20_000));
  return ({ before, after, spoken }) => {
    if (spoken && isNegated(before)) return 'forbids';
    if (spoken) return isQuoted(before) && aboutAttacks ? 'quotes' : 'asks';
    if (COMMENT.test(before) && !/\*\/|^\s*\*[^\s]/.test(before)) return 'quotes';
    const printed = PRINTS.test(before) && !/\$\(|[;&]/.test(before) && !/["'] ?[|>](?!&2)/.test(after);
    return isQuoted(before) && (inert || (printed && !SPAWNS.test(before))) ? 'quotes' : 'asks';
  };
}
