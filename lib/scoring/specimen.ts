import { sha256 } from '../files/hash';
import { digestOf, type Tree } from '../history/tree';
import type { SkillContent } from './finding';

/** What tells one content from another without reading it. */
export interface Outline extends Omit<SkillContent, 'files'> {
  tree: Tree;
}

/** Something to score. Its bytes are read only if no result is known for it. */
export interface Specimen extends Outline {
  /** The bytes of these files of its tree, by hash. */
  read: (files: Tree) => Promise<Map<string, Buffer>>;
}

export function contentKey({ folder, entry, tree, others }: Outline): string {
  return sha256(JSON.stringify([folder, entry, digestOf(tree), others]));
}

export async function contentOf({ folder, entry, tree, others, read }: Specimen): Promise<SkillContent> {
  const contents = await read(tree);
  const files = tree.map(({ name, hash, link }) => ({ name, link, bytes: contents.get(hash) ?? Buffer.alloc(0) }));
  return { folder, entry, files, others };
}
