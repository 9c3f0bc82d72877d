import { realPathOf, stampOf, statOf } from './read';

const MOST_ENTRIES = 500;
const memory = new Map<string, { files: string[]; stamps: string[]; given: unknown[]; value: unknown }>();

function stampAt(file: string, time: number): string | null {
  const found = statOf(file);
  const stat = found?.isSymbolicLink() ? statOf(realPathOf(file) ?? file) : found;
  return stat ? stampOf(stat, time) : 'absent';
}

/**
 * What `compute` gave last time, while the values `given` are the same and none of the files that it came from has
 * changed, appeared or gone. It spares a long-running server most of its git processes, each of which costs more than a
 * page. A value whose `sources` are null is not kept.
 */
export async function remembered<T>(
  key: string,
  sources: (value: T) => string[] | null,
  compute: () => Promise<T>,
  given: unknown[] = [],
): Promise<T> {
  const [known, started] = [memory.get(key), Date.now()];
  if (
    known?.given.every((each, at) => each === given[at]) &&
    known.files.every((file, at) => stampAt(file, started) === known.stamps[at])
  )
    return known.value as T;
  const value = await compute();
  const files = sources(value);
  // A file that changed while `compute` ran has no stamp as of its start.
  const stamps = files?.map((file) => stampAt(file, started));
  memory.delete(key);
  if (files && stamps?.every((stamp) => stamp !== null)) memory.set(key, { files, stamps, given, value });
  if (memory.size > MOST_ENTRIES) memory.delete(memory.keys().next().value ?? key);
  return value;
}
