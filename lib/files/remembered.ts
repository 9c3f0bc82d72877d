import { realPathOf, stampOf, statOf } from './read';

const MOST_ENTRIES = 500;
const memory = new Map<string, { files: string[]; stamp: string; value: unknown }>();

/** Null while any of the files is too new to vouch for. */
export function stampOfAll(files: string[]): string | null {
  const stamps = files.map((file) => {
    const found = statOf(file);
    const stat = found?.isSymbolicLink() ? statOf(realPathOf(file) ?? file) : found;
    return stat ? stampOf(stat) : 'absent';
  });
  return stamps.includes(null) ? null : stamps.join();
}

/**
 * What `compute` gave last time, while none of the files that it came from has changed, appeared or gone.
 * It spares a long-running server most of its git processes, each of which costs more than a page.
 */
export async function remembered<T>(
  key: string,
  sources: (value: T) => string[],
  compute: () => Promise<T>,
): Promise<T> {
  const known = memory.get(key);
  if (known && known.stamp === stampOfAll(known.files)) return known.value as T;
  const started = Date.now();
  const value = await compute();
  const files = sources(value);
  // A file that changed during a quick `compute` is still too new to have a stamp.
  const stamp = Date.now() - started < 1000 && stampOfAll(files);
  memory.delete(key);
  if (stamp) memory.set(key, { files, stamp, value });
  if (memory.size > MOST_ENTRIES) memory.delete(memory.keys().next().value ?? key);
  return value;
}
