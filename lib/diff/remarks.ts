import { type Notice, notice } from '../errors';
import { LIMITS, MB } from '../limits';
import type { FileDiff } from './types';
import { LONGEST_MARKED_LINE } from './words';

/** What differs about a file that its lines do not show. */
export function remarksOn({ before, after, content, lines }: FileDiff): Notice[] {
  const [old, next] = [before?.form, after?.form];
  const isLong = (line: string): boolean => line.length > LONGEST_MARKED_LINE;
  const hasLongLine =
    lines?.added.some(isLong) ||
    lines?.blocks.some((block) => lines.before.slice(block.before, block.before + block.removed).some(isLong));
  const remarks = [
    content === 'binary' &&
      notice('diff-binary', {
        change: before && after ? 'changed' : before ? 'removed' : 'added',
        before: before?.size ?? 0,
        after: after?.size ?? 0,
      }),
    content === 'large' && notice('diff-too-large', { limit: LIMITS.diffSideBytes / MB }),
    before && after && before.kind !== after.kind && notice('diff-kind', { before: before.kind, after: after.kind }),
    old &&
      next &&
      old.lineEnds &&
      next.lineEnds &&
      old.lineEnds !== next.lineEnds &&
      notice('diff-line-ends', { before: old.lineEnds, after: next.lineEnds }),
    old && next && old.bom !== next.bom && notice('diff-bom', { change: next.bom ? 'added' : 'removed' }),
    old &&
      next &&
      old.finalNewline !== next.finalNewline &&
      notice('diff-final-newline', { change: next.finalNewline ? 'added' : 'removed' }),
    before && after && hasLongLine && notice('diff-whole-lines', { limit: LONGEST_MARKED_LINE }),
  ].filter((remark): remark is Notice => !!remark);
  const line = next?.lineNotUtf8 ?? old?.lineNotUtf8;
  const encoding = line ? [notice('diff-not-utf-8', { side: next?.lineNotUtf8 ? 'after' : 'before', line })] : [];
  if (remarks.length > 0 || content === 'unchanged' || !lines || lines.blocks.length > 0)
    return [...encoding, ...remarks];
  return [...encoding, notice(before && after ? 'diff-some-line-ends' : 'diff-empty-file')];
}
