import { selectWriteCount } from '@/db/queries/pulse';
import type { Context } from '../context';
import { notingPaths } from '../files/read';
import { remembered } from '../files/remembered';

/**
 * What `read` gave last time, if that was whole, while the database and every path that it looked at are unchanged.
 * Callers share it, so none may change it. A command reads once, and keeps nothing.
 */
export async function reusing<T>(
  ctx: Context,
  key: string,
  read: () => Promise<T>,
  isWhole: (value: T) => boolean,
  given: unknown[] = [],
): Promise<T> {
  if (ctx.channel !== 'browser') return read();
  const { result } = await remembered(
    key,
    (found) => (isWhole(found.result) ? found.paths : null),
    () => notingPaths(read),
    [ctx.db, selectWriteCount(ctx.db), ...given],
  );
  return result;
}
