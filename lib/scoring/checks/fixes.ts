import { isUtf8 } from 'node:buffer';
import { readFields, splitFields } from '../../files/frontmatter';
import { lineEndOf } from '../../files/line-ends';
import type { Rule, SkillContent } from '../finding';
import { lineOfField, parseSkill, type SkillDocument } from './document';
import { misplacedHeadings } from './markdown';
import { deadReferences } from './references';
import { withoutHidden } from './security/hidden';
import { isValidName, sameName } from './structure';
import { entryBytes, isBinary } from './text';

interface Draft {
  /** Each with its own line end. */
  lines: string[];
  /** The line end for a line that is added. */
  eol: string;
  skill: SkillDocument;
  content: SkillContent;
}

/** Changes `draft.lines`, and names the rule that it would fix. */
type Fix = (draft: Draft) => Rule;

const FIXES: Fix[] = [removeHidden, quoteFields, setName, closeFence, raiseHeadings, matchLinkCase];
/** One fix can make way for another, as when a hidden character had kept the frontmatter from being seen. */
const ROUNDS = 5;
/** Each is a pass over the whole text. */
const LINKS_A_ROUND = 50;

/** The main file with the fixes that need no judgement. A file that is not UTF-8 text gets none. */
export async function fixMechanically(content: SkillContent): Promise<{ text: string; fixed: Rule[] }> {
  const bytes = entryBytes(content);
  const original = bytes.toString();
  if (!isUtf8(bytes) || isBinary(bytes)) return { text: original, fixed: [] };
  const bom = original.startsWith('\ufeff') ? '\ufeff' : '';
  const end = lineEndOf(original);
  // The fixes count lines by LF.
  const eol = end === '\r' ? '\n' : end;
  const fixed = new Set<Rule>();
  let text = original.slice(bom.length).replaceAll(end, eol);
  let skill = parseSkill(text);
  for (let round = 0, before = ''; round < ROUNDS && text !== before; round++) {
    before = text;
    for (const fix of FIXES) {
      const draft = { lines: text.split(/(?<=\n)/), eol, skill, content };
      const rule = fix(draft);
      if (draft.lines.join('') === text) continue;
      fixed.add(rule);
      text = draft.lines.join('');
      skill = parseSkill(text);
    }
  }
  return { text: bom + text.replaceAll(eol, end), fixed: [...fixed] };
}

function editLine({ lines }: Draft, line: number, edit: (text: string) => string): void {
  const whole = lines[line - 1] ?? '';
  const text = whole.replace(/\r?\n$/, '');
  lines[line - 1] = edit(text) + whole.slice(text.length);
}

function removeHidden(draft: Draft): Rule {
  draft.lines = [withoutHidden(draft.lines.join(''))];
  return 'hidden-characters';
}

/** Only if that makes the whole block valid. */
function quoteFields(draft: Draft): Rule {
  const { block, errorLine } = draft.skill;
  if (block === null || errorLine === null) return 'invalid-yaml';
  const quoted = splitFields(block).map(quoteField).join('\n');
  if (readFields(quoted).errorLine === null)
    for (const [at, text] of quoted.split('\n').entries()) editLine(draft, at + 2, () => text);
  return 'invalid-yaml';
}

function quoteField(field: string): string {
  const [, key, rest = ''] = /^([\w-]+:[ \t]+)([^\s|>].*)$/s.exec(field) ?? [];
  if (!key || readFields(field).errorLine === null) return field;
  const lines = rest.split('\n');
  const value = lines
    .slice(0, lines.findLastIndex((line) => !/^\s*(?:#|$)/.test(line)) + 1)
    .join('\n')
    .trimEnd();
  return `${key}'${value.replaceAll("'", "''")}'${rest.slice(value.length)}`;
}

function setName(draft: Draft): Rule {
  const { skill, lines, eol } = draft;
  const wanted = [draft.content.folder, slug(skill.name ?? '')].find((name) => name && isValidName(name));
  const valid = skill.name !== null && isValidName(skill.name.normalize('NFKC'));
  const rule = skill.name ? (valid ? 'name-mismatch' : 'name-invalid') : 'no-name';
  if (!wanted || skill.errorLine !== null || (valid && sameName(skill.name ?? '', wanted))) return rule;
  // Quoted where YAML would read a number, a boolean or null.
  const field = `name: ${readFields(`name: ${wanted}`).fields.name === wanted ? wanted : `'${wanted}'`}`;
  if (skill.block === null) {
    if (skill.blocks.length && !/^\s*---/.test(lines.join(''))) lines.unshift(['---', field, '---', ''].join(eol));
    return 'no-frontmatter';
  }
  const [line, untouched] = [lineOfField(skill, 'name'), [...lines]];
  if (line > 1) editLine(draft, line, (text) => field + (/\s#.*/s.exec(text.split(/['"]/).at(-1) ?? '')?.[0] ?? ''));
  else lines.splice(1, 0, field + eol);
  // A name that spans lines, or a block in flow style, is left to its author.
  const after = parseSkill(lines.join(''));
  if (after.errorLine !== null || after.name !== wanted) draft.lines = untouched;
  return rule;
}

function slug(name: string): string {
  return (
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('-');
}

/** At the end of the file, which is where every reader already takes it to end. */
function closeFence({ lines, eol, skill }: Draft): Rule {
  const marks = skill.blocks.at(-1)?.unclosed;
  if (marks) lines.push(lines.at(-1)?.endsWith('\n') ? marks + eol : eol + marks);
  return 'fence-unclosed';
}

function raiseHeadings(draft: Draft): Rule {
  for (const { heading, level } of misplacedHeadings(draft.skill.blocks))
    editLine(draft, heading.line, (text) => text.replace(/#+/, '#'.repeat(level)));
  return 'heading-skipped';
}

function matchLinkCase(draft: Draft): Rule {
  const miscased = deadReferences(draft.content, draft.skill.blocks).filter(({ meant }) => meant);
  let body = draft.lines.slice(draft.skill.bodyLine - 1).join('');
  for (const { path, meant } of miscased.slice(0, LINKS_A_ROUND)) {
    const whole = new RegExp(`(?<=(?:^|[^\\w./-])(?:\\./)?|\\}/)${RegExp.escape(path)}(?![\\w-]|\\.\\w)`, 'g');
    body = body.replace(whole, () => meant ?? path);
  }
  draft.lines = [...draft.lines.slice(0, draft.skill.bodyLine - 1), body];
  return 'link-case';
}
