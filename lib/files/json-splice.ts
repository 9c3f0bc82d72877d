import { type JSONPath, type Node, parseTree } from 'jsonc-parser';

// Adds to and takes from a JSON text by cutting it in one place, so that no other character moves.

/** The nodes from the top down along `path`, as far as it exists. Of two equal keys the last counts, as it does when parsed. */
function nodesAlong(text: string, path: JSONPath): Node[] {
  const nodes: Node[] = [];
  let node = parseTree(text.replace(/^\uFEFF/, ' '));
  while (node) {
    const key = path[nodes.push(node) - 1];
    node =
      typeof key === 'number'
        ? node.children?.[key]
        : node.children?.findLast(({ children }) => key && children?.[0]?.value === key)?.children?.[1];
  }
  return nodes;
}

const endOf = (node: Node): number => node.offset + node.length;

function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Appends to the list under these keys, making the objects and the list that are missing. It is laid out like its neighbour. */
export function appendInJson(text: string, keys: string[], item: unknown): string {
  const nodes = nodesAlong(text, keys);
  const [holder, missing] = [nodes.at(-1) as Node, keys.slice(nodes.length - 1)];
  const nested = (names: string[]): unknown => names.reduceRight<unknown>((inner, key) => ({ [key]: inner }), [item]);
  if (holder.type === 'null') return splice(text, holder.offset, endOf(holder), JSON.stringify(nested(missing)));

  const last = holder.children?.at(-1);
  const before = text.slice(0, last?.offset ?? 0);
  const gap = before.slice(before.trimEnd().length);
  const newLine = /\r?\n[ \t]*$/.exec(gap)?.[0];
  const indent = newLine && /^[ \t]+(?=")/m.exec(text)?.[0];
  const [key, ...below] = missing;
  const value = JSON.stringify(key ? nested(below) : item, null, indent).replaceAll('\n', newLine ?? '');
  const member = key ? `${JSON.stringify(key)}:${gap && ' '}${value}` : value;
  const at = last ? endOf(last) : holder.offset + 1;
  return splice(text, at, at, last ? `,${newLine ?? gap}${member}` : member);
}

/** Removes the item or the key at `path`, which must exist, with its comma. */
export function removeFromJson(text: string, path: JSONPath): string {
  const value = nodesAlong(text, path)[path.length] as Node;
  const member = value.parent?.type === 'property' ? value.parent : value;
  const members = member.parent?.children ?? [];
  const [previous, next] = [-1, 1].map((step) => members[members.indexOf(member) + step]);
  return previous
    ? splice(text, endOf(previous), endOf(member))
    : splice(text, member.offset, next?.offset ?? endOf(member));
}
