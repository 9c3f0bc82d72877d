import type { Messages } from '@/messages';

export type Code = keyof Messages['notices'];
export type Params = Record<string, string | number>;

/** Something to tell the user. It is stored and sent as a code, and becomes a sentence only where it is shown. */
export interface Notice {
  code: Code;
  params: Params;
}

export function notice(code: Code, params: Params = {}): Notice {
  return { code, params };
}

/** The one error type that callers map: to an exit code, a status code or a message on the page. */
export class BackstepError extends Error {
  readonly code: Code;
  readonly params: Params;

  constructor(code: Code, params: Params = {}) {
    super(`${code} ${JSON.stringify(params)}`);
    this.code = code;
    this.params = params;
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function noticeOf(error: unknown): Notice {
  if (error instanceof BackstepError) return notice(error.code, error.params);
  return notice(codeFor(errnoOf(error) ?? ''), { cause: causeOf(error) });
}

function codeFor(errno: string): Code {
  if (errno.startsWith('SQLITE_BUSY')) return 'store-locked';
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(errno)) return 'store-damaged';
  return errno.startsWith('SQLITE_') ? 'store-failed' : 'unexpected';
}

/** The code of a system error, such as ENOENT. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
