import { isRecord } from '@/lib/collections';

type All<Parts> = Parts extends [infer First, ...infer Rest] ? First & All<Rest> : unknown;

function merge(a: unknown, b: unknown): unknown {
  if (!isRecord(a) || !isRecord(b)) return b;
  return { ...a, ...Object.fromEntries(Object.entries(b).map(([key, value]) => [key, merge(a[key], value)])) };
}

/** A language's catalogue is one file per topic, each with its share of the same sections. */
export function mergeParts<Parts extends object[]>(...parts: Parts): All<Parts> {
  return parts.reduce<unknown>(merge, {}) as All<Parts>;
}
