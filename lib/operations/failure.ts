import { statfsSync } from 'node:fs';
import { BackstepError, type Code, causeOf, type Notice, notice, noticeOf } from '../errors';
import { MB } from '../limits';
import type { Run } from './steps/kind';

/** Why an operation failed. `code` is for an error that is none of Backstep's own. */
export function whyFailed({ root }: Run, code: Code, error: unknown): Notice {
  const found = noticeOf(error);
  // Git often says that it could not write, and not why.
  if (found.code === 'git-refused' && String(found.params.cause).includes('write') && isFull(root))
    return notice('disk-full', { ...found.params, path: root });
  const isNamed = error instanceof BackstepError || ['store-locked', 'store-damaged'].includes(found.code);
  return isNamed ? found : notice(code, { cause: causeOf(error) });
}

function isFull(folder: string): boolean {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize < MB;
}
