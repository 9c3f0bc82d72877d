import { readFields, splitFrontmatter, textOf } from '../../files/frontmatter';
import { type Profile, profileOf } from './overlap';
import { isBinary, readText } from './text';

/** For an installed skill that others are measured against, which needs none of the checks. */
export function profileOfFile(bytes: Buffer): Profile {
  const { block, body } = splitFrontmatter(isBinary(bytes) ? '' : readText(bytes));
  const { fields } = readFields(block ?? '');
  return profileOf(`${textOf(fields.name) ?? ''} ${textOf(fields.description) ?? ''}`, body, 1);
}
