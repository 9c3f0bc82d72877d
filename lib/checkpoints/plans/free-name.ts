import type { Context } from '../../context';
import { readRef } from '../../git/refs';

/** `name`, or else the first of `name-2`, `name-3` and so on that is free under `prefix`. */
export function freeName(ctx: Context, root: string, prefix: string, name: string, count = 1): string {
  const candidate = count === 1 ? name : `${name}-${count}`;
  return readRef(ctx, root, prefix + candidate) ? freeName(ctx, root, prefix, name, count + 1) : candidate;
}
