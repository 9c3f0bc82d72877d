import { transaction } from '@/db/open';
import { selectProjects } from '@/db/queries/projects';
import {
  deleteCapture,
  deleteContent,
  selectAllCaptures,
  selectReferences,
  selectSizeBound,
} from '@/db/queries/retention';
import { selectSetting, setSetting } from '@/db/queries/settings';
import { selectWorkTrees } from '@/db/queries/work-trees';
import { dropWorkTree, workTreeName } from '../checkpoints/saved-work-trees';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { MB } from '../limits';
import { withLock } from '../operations/lock';

const DEFAULT_MEGABYTES = 500;
/** Of each skill and file, and of each project's work trees, this many of the latest always stay. */
const LATEST_KEPT = 10;

export function keptMegabytes(ctx: Context): number {
  return selectSetting(ctx.db, 'keptMegabytes') ?? DEFAULT_MEGABYTES;
}

export async function setKeptSize(ctx: Context, megabytes: number): Promise<void> {
  if (!Number.isSafeInteger(megabytes) || megabytes < 1)
    throw new BackstepError('bad-size', { size: String(megabytes) });
  setSetting(ctx.db, 'keptMegabytes', megabytes);
  await keepWithinSize(ctx);
}

/** Drops the oldest saved edits and work trees until they fit, but none that is among the latest or that anything refers to. */
export async function keepWithinSize(ctx: Context): Promise<void> {
  const limit = keptMegabytes(ctx) * MB;
  if (selectSizeBound(ctx.db) <= limit) return;
  await withLock(ctx, async () => {
    const projects = selectProjects(ctx.db).map(({ id, root }) => ({
      root,
      trees: selectWorkTrees(ctx.db, id).reverse(),
    }));
    const doomed = transaction(ctx.db, () => {
      const captures = selectAllCaptures(ctx.db);
      const holders = new Map<string, { size: number; count: number }>();
      for (const { hash, size } of captures.flatMap(({ tree }) => tree))
        holders.set(hash, { size, count: (holders.get(hash)?.count ?? 0) + 1 });
      let excess = [
        ...[...holders.values()].map(({ size }) => size),
        ...projects.flatMap(({ trees }) => trees.map(({ bytes }) => bytes)),
      ].reduce((sum, size) => sum + size, -limit);
      if (excess <= 0) return [];

      const named = selectReferences(ctx.db);
      const edits = [...Map.groupBy(captures, (each) => each.subjectId).values()].flatMap((own) =>
        own.slice(0, -LATEST_KEPT),
      );
      const trees = projects.flatMap(({ root, trees: own }) =>
        own.slice(0, -LATEST_KEPT).map((each) => ({ ...each, root })),
      );
      const candidates = [
        ...edits.filter(({ name, digest }) => !named.has(name) && !named.has(digest)),
        ...trees.filter(({ commit }) => !named.has(workTreeName(commit))),
      ].sort((a, b) => a.time - b.time);
      const dropped: typeof trees = [];
      for (const each of candidates) {
        if (excess <= 0) break;
        if ('commit' in each) {
          dropped.push(each);
          excess -= each.bytes;
          continue;
        }
        deleteCapture(ctx.db, each.id);
        for (const { hash, size } of each.tree) {
          const holder = holders.get(hash);
          if (!holder || --holder.count > 0) continue;
          excess -= size;
          if (!named.has(hash)) deleteContent(ctx.db, hash);
        }
      }
      return dropped;
    });
    for (const { root, ...tree } of doomed) await dropWorkTree(ctx, root, tree);
  });
}
