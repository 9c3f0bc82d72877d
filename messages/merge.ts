type All<Parts> = Parts extends [infer First, ...infer Rest] ? First & All<Rest> : unknown;

type Node = string | undefined | { [key: string]: Node };

function merge(a: Node, b: Node): Node {
  if (typeof a !== 'object' || typeof b !== 'object') return b;
  return { ...a, ...Object.fromEntries(Object.entries(b).map(([key, value]) => [key, merge(a[key], value)])) };
}

/** A language's catalogue is one file per topic, each with its share of the same sections. */
export function mergeParts<Parts extends Node[]>(...parts: Parts): All<Parts> {
  return parts.reduce<Node>(merge, {}) as All<Parts>;
}
