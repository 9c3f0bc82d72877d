import { headers } from 'next/headers';
import type { Context } from '@/lib/context';
import { BackstepError, type Notice, noticeOf } from '@/lib/errors';
import { whyRefused } from '@/runtime/access';
import { openContext } from '@/runtime/context';

export type Result<T> = { value: T; error?: undefined } | { value?: undefined; error: Notice };

// Next bundles each route apart, and they should share one connection.
const shared = globalThis as { backstepContext?: Context };

/** The only way to a context, so no page, route or action can forget the access check. */
export async function guarded<T>(kind: 'read' | 'write', work: (ctx: Context) => T | Promise<T>): Promise<Result<T>> {
  const refusal = whyRefused(process.env, await headers(), kind === 'write');
  if (refusal) return { error: refusal };
  try {
    shared.backstepContext ??= openContext(process.env, 'browser');
    return { value: await work(shared.backstepContext) };
  } catch (error) {
    if (!(error instanceof BackstepError)) console.error(error);
    return { error: noticeOf(error) };
  }
}
