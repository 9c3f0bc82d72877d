import { readFields, splitFrontmatter, textOf } from '../../files/frontmatter';
import { type Profile, profileOf } from './overlap';
import { isBinary, readText } from './text';

/** For an installed skill that others are measured against, which needs none of the checks. `known` spares parsing its fields. */
export function profileOfFile(bytes: Buffer, known?: Record<'name' | 'description', string | null>): Profile {
  const { block, body } = splitFrontmatter(isBinary(bytes) ? '' : readText(bytes));
  const fields = block && known?.name ? known : readFields(block ?? '').fields;
  return profileOf(`${textOf(fields.name) ?? ''} ${textOf(fields.description) ?? ''}`, body, 1);
}
