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
  return notice(storeFaultOf(error) ?? 'unexpected', { cause: causeOf(error) });
}

/** By SQLite's primary result code: BUSY, CORRUPT and NOTADB. */
const STORE_FAULTS: Record<number, Code> = { 5: 'store-locked', 11: 'store-damaged', 26: 'store-damaged' };

/** What an error of SQLite's means. Undefined for any other error. */
export function storeFaultOf(error: unknown): Code | undefined {
  if (errnoOf(error) !== 'ERR_SQLITE_ERROR') return undefined;
  return STORE_FAULTS[(error as { errcode: number }).errcode & 0xff] ?? 'store-failed';
}

/** The code of a system error, such as ENOENT. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
