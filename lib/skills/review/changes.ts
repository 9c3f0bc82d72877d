import { hasContent } from '@/db/queries/contents';
import type { Context } from '../../context';
import { diffFiles } from '../../diff/files';
import { splitLines } from '../../diff/lines';
import type { FileDiff } from '../../diff/types';
import { saveAll } from '../../history/contents';
import { changesBetween, type Tree, type TreeChange } from '../../history/tree';
import { LIMITS } from '../../limits';
import type { Edition } from './edition';

/** What differs between two editions, with both sides' bytes in the store, where diffs are made from. */
export async function changesOf(ctx: Context, a: Edition, b: Edition): Promise<TreeChange[]> {
  const mainOnly = !a.whole || !b.whole;
  const own = ({ tree, entry }: Edition): Tree =>
    tree.flatMap((file) => (file.name === entry ? [{ ...file, name: b.entry }] : mainOnly ? [] : [file]));
  const changes = changesBetween(own(a), own(b));
  for (const [edition, side] of [
    [a, 'before'],
    [b, 'after'],
  ] as const) {
    const wanted = new Set(changes.map((change) => change[side]?.hash));
    saveAll(
      ctx,
      (await edition.read(edition.tree.filter(({ hash }) => wanted.has(hash) && !hasContent(ctx.db, hash)))).values(),
    );
  }
  return changes;
}

/** The changed files, then those of `flagged` that are the same on both sides, so that every finding has its line. */
export async function filesOf(ctx: Context, a: Edition, b: Edition, flagged: string[]): Promise<FileDiff[]> {
  const changed = await diffFiles(ctx, await changesOf(ctx, a, b));
  const others = b.tree.filter(
    ({ name, size }) =>
      flagged.includes(name) && size <= LIMITS.skillFileBytes && !changed.some((file) => file.name === name),
  );
  const contents = await b.read(others);
  const unchanged = others.flatMap(({ name, hash, size }): FileDiff[] => {
    const bytes = contents.get(hash);
    if (!bytes || bytes.includes(0)) return [];
    const { lines: before, form } = splitLines(bytes);
    const side = { size, kind: 'file', form } as const;
    const lines = { before, added: [], blocks: [] };
    return [{ name, before: side, after: side, content: 'unchanged', added: 0, removed: 0, lines }];
  });
  return [...changed, ...unchanged];
}
