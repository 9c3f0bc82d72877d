import { isRecord } from '../../collections';
import { textOf } from '../../files/frontmatter';
import type { SkillContent } from '../finding';
import { lineOfField, type SkillDocument } from './document';
import { misplacedHeadings } from './markdown';
import type { Problem } from './problem';
import type { DeadReference } from './references';

const LONGEST = { description: 1024, compatibility: 500 };
const ADVISED_LINES = 500;

const FIELD_TYPES: Record<string, (value: unknown) => boolean> = {
  license: (value) => textOf(value) !== null,
  compatibility: (value) => textOf(value) !== null,
  metadata: isRecord,
  'allowed-tools': (value) => typeof value === 'string' || Array.isArray(value),
};

export function isValidName(name: string): boolean {
  return name.length <= 64 && name === name.toLowerCase() && /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(name);
}

export function sameName(a: string, b: string): boolean {
  return a.normalize('NFKC') === b.normalize('NFKC');
}

export function structureProblems(content: SkillContent, skill: SkillDocument, dead: DeadReference[]): Problem[] {
  const problems = [
    ...frontmatterProblems(skill, content.folder),
    ...bodyProblems(skill),
    ...dead.flatMap(linkProblem),
  ];
  const { entry } = content;
  if (entry !== 'SKILL.md' && entry.toLowerCase() === 'skill.md')
    problems.push({ rule: 'entry-case', cost: 10, params: { entry } });
  return problems;
}

function frontmatterProblems(skill: SkillDocument, folder: string | null): Problem[] {
  if (skill.block === null) return [{ rule: 'no-frontmatter', cost: 70 }];
  const problems = [...nameProblems(skill, folder), ...fieldProblems(skill)];
  if (skill.errorLine !== null) problems.push({ rule: 'invalid-yaml', cost: 40, line: skill.errorLine });
  if (!skill.description) problems.push({ rule: 'no-description', cost: 30, line: lineOfField(skill, 'description') });
  return problems;
}

function nameProblems(skill: SkillDocument, folder: string | null): Problem[] {
  const line = lineOfField(skill, 'name');
  if (!skill.name) return [{ rule: 'no-name', cost: 30, line }];
  const name = skill.name.slice(0, 200);
  if (!isValidName(name.normalize('NFKC'))) return [{ rule: 'name-invalid', cost: 20, line, params: { name } }];
  if (folder === null || sameName(name, folder)) return [];
  return [{ rule: 'name-mismatch', cost: 10, line, params: { name, folder } }];
}

function fieldProblems(skill: SkillDocument): Problem[] {
  const about = (field: string) => ({ line: lineOfField(skill, field), evidence: field });
  const mistyped = Object.entries(FIELD_TYPES)
    .filter(([field, fits]) => skill.fields[field] != null && !fits(skill.fields[field]))
    .map(([field]): Problem => ({ rule: 'field-type', cost: 10, params: { field }, ...about(field) }));
  const long = Object.entries(LONGEST).flatMap(([field, limit]): Problem[] => {
    const length = [...(textOf(skill.fields[field]) ?? '')].length;
    return length > limit ? [{ rule: 'field-long', cost: 20, params: { field, length, limit }, ...about(field) }] : [];
  });
  return [...mistyped, ...long];
}

function bodyProblems({ body, bodyLine, blocks }: SkillDocument): Problem[] {
  if (!blocks.length) return [{ rule: 'no-body', cost: 50 }];
  const problems: Problem[] = [];
  const lines = body.trimEnd().split('\n').length;
  if (lines > ADVISED_LINES) {
    const [cost, params] = [lines > 2 * ADVISED_LINES ? 20 : 10, { lines, limit: ADVISED_LINES }];
    problems.push({ rule: 'body-long', cost, params, line: bodyLine + ADVISED_LINES });
  }
  if (!blocks.some(({ kind }) => kind === 'heading')) problems.push({ rule: 'no-headings', cost: 10, line: bodyLine });
  const [skip] = misplacedHeadings(blocks);
  if (skip) {
    const params = { written: skip.heading.level, expected: skip.level };
    problems.push({ rule: 'heading-skipped', cost: 10, params, line: skip.heading.line });
  }
  const open = blocks.find(({ unclosed }) => unclosed);
  if (open) problems.push({ rule: 'fence-unclosed', cost: 20, line: open.line });
  return problems;
}

function linkProblem({ path, line, linked, meant }: DeadReference): Problem[] {
  if (meant) return [{ rule: 'link-case', cost: 10, line, params: { path, meant }, evidence: path }];
  return linked ? [{ rule: 'link-broken', cost: 20, line, params: { path }, evidence: path }] : [];
}
