import { diffBytes } from '../diff/files';
import type { FileDiff } from '../diff/types';
import { sha256 } from '../files/hash';
import { PLAIN_MODE } from '../files/state';
import type { TreeChange } from '../history/tree';
import type { RuleRecord } from '../rule-stores/record';
import type { Book } from './book';
import type { ShownRule } from './details';
import { findVersion, groupsOf, requireGroup, shown } from './groups';

export interface VersionPair {
  group: string;
  a: string;
  b: string;
}

/** Two versions of a rule as two small texts, for the product's one diff. */
export function sidesOf(
  { graph }: Book,
  scope: string,
  pair: VersionPair,
): { change: TreeChange; sides: [Buffer, Buffer]; a: ShownRule; b: ShownRule } {
  const group = requireGroup(groupsOf(graph, scope), scope, pair.group);
  const [a, b] = [pair.a, pair.b].map((version) => findVersion([group], scope, version).record) as [
    RuleRecord,
    RuleRecord,
  ];
  const textOf = ({ category, priority, text }: RuleRecord): Buffer =>
    Buffer.from(`category: ${category}\npriority: ${priority}\nrule: ${text}\n`);
  const sides: [Buffer, Buffer] = [textOf(a), textOf(b)];
  const [before = null, after = null] = sides.map((bytes) => ({
    name: group.id,
    hash: sha256(bytes),
    size: bytes.length,
    mode: PLAIN_MODE,
    link: false,
  }));
  return { change: { name: group.id, before, after }, sides, a: shown(a), b: shown(b) };
}

export function diffVersions(book: Book, scope: string, pair: VersionPair): Promise<FileDiff> {
  const { change, sides } = sidesOf(book, scope, pair);
  return diffBytes(book.ctx, change, sides);
}
