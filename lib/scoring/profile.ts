import { readFields, splitFrontmatter, textOf } from '../files/frontmatter';
import { type Profile, profileOf } from './checks/overlap';
import { readText } from './checks/text';

/** What a skill is compared with others by. It needs none of the checks. */
export function profileOfFile(bytes: Buffer): Profile {
  const { block, body } = splitFrontmatter(readText(bytes));
  const { fields } = readFields(block ?? '');
  return profileOf(`${textOf(fields.name) ?? ''} ${textOf(fields.description) ?? ''}`, body, 1);
}
