import { type Frontmatter, readFields, splitFrontmatter, textOf } from '../../files/frontmatter';
import { type Block, parseBlocks } from './markdown';

/** A skill's main file, parsed once for every check. */
export interface SkillDocument extends Frontmatter {
  block: string | null;
  name: string | null;
  description: string | null;
  body: string;
  bodyLine: number;
  blocks: Block[];
}

export function parseSkill(text: string): SkillDocument {
  const { block, body, bodyLine } = splitFrontmatter(text);
  const { fields, errorLine } = readFields(block ?? '');
  const [name, description] = [textOf(fields.name), textOf(fields.description)];
  return { block, fields, errorLine, name, description, body, bodyLine, blocks: parseBlocks(body, bodyLine) };
}

/** The line on which a field starts, or the file's first if there is no such field. */
export function lineOfField({ block }: SkillDocument, field: string): number {
  return (block ?? '').split('\n').findIndex((line) => line.startsWith(`${field}:`)) + 2;
}
