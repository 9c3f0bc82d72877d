import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Context } from '../context';
import { readGit } from './run';
import { inTemporaryFolder } from './scratch';

/** Git's hunks, from the first `@@` on, for two texts that need not be in any repository. */
export function diffTexts(
  ctx: Context,
  before: Buffer | string,
  after: Buffer | string,
  contextLines: number,
): Promise<string> {
  return inTemporaryFolder(ctx, async (root) => {
    await Promise.all([writeFile(path.join(root, 'a'), before), writeFile(path.join(root, 'b'), after)]);
    const plain = [
      '--no-index',
      '--no-color',
      '--no-ext-diff',
      '--no-textconv',
      '--text',
      '--diff-algorithm=myers',
      '--inter-hunk-context=0',
    ];
    const patch = await readGit(
      ctx,
      { root },
      ['-c', 'core.autocrlf=false', 'diff', ...plain, `-U${contextLines}`, 'a', 'b'],
      { allow: [1] },
    );
    return patch.slice(patch.indexOf('\n@@') + 1);
  });
}
