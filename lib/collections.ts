export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The item, if there is exactly one. */
export function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** For a list of any length: spread into `Math.max`, a long one overflows the stack. */
export function maxOf(numbers: readonly number[], atLeast = Number.NEGATIVE_INFINITY): number {
  return numbers.reduce((most, each) => Math.max(most, each), atLeast);
}

export function minOf(numbers: readonly number[], atMost = Number.POSITIVE_INFINITY): number {
  return numbers.reduce((least, each) => Math.min(least, each), atMost);
}

/** Orders by code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
