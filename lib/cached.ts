import { selectCached, upsertCached } from '@/db/queries/cache';
import type { Context } from './context';

const MEMORY_ENTRIES = 100;
const memory = new Map<string, { signature: string; value: Promise<unknown> }>();

/**
 * The JSON value that `compute` gives, kept in memory for the server and in the database for the command line.
 * `signature` must cover every input. Callers share the value, so none may change it.
 */
export function cached<T>(ctx: Context, key: string, signature: string, compute: () => Promise<T>): Promise<T> {
  const known = memory.get(key);
  memory.delete(key);
  const entry = known?.signature === signature ? known : { signature, value: load(ctx, key, signature, compute) };
  memory.set(key, entry);
  if (memory.size > MEMORY_ENTRIES) memory.delete(memory.keys().next().value ?? key);
  entry.value.catch(() => memory.delete(key));
  return entry.value as Promise<T>;
}

async function load<T>(ctx: Context, key: string, signature: string, compute: () => Promise<T>): Promise<T> {
  const stored = selectCached(ctx.db, key, signature);
  if (stored !== undefined) return JSON.parse(stored) as T;
  const value = await compute();
  upsertCached(ctx.db, { key, signature, value: JSON.stringify(value) });
  return value;
}
