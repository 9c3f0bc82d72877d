import { expect, it } from 'vitest';
import { selectWorkTrees } from '@/db/queries/work-trees';
import { dropWorkTree, saveWorkTree } from '@/lib/checkpoints/saved-work-trees';
import { repository } from '../support/repository';
import { gitIsAtLeast } from './version';

it.runIf(gitIsAtLeast('2.55'))('runs a hook that a setting names only for a confirmed change', async () => {
  const ws = await repository();
  const target = ws.save({ a: '1' });
  ws.save({ a: '2' });
  ws.git('config', 'hook.theirs.command', `touch '${ws.base}/ran'; true`);
  for (const event of ['post-index-change', 'reference-transaction'])
    ws.git('config', '--add', 'hook.theirs.event', event);
  ws.write({ b: 'new' });
  await saveWorkTree(ws.ctx, ws.project);
  await dropWorkTree(ws.ctx, ws.root, selectWorkTrees(ws.ctx.db, ws.project.id, 1)[0]);
  const plan = await ws.planBack(target);
  expect(ws.exists('../ran')).toBe(false);
  await ws.confirm(plan);
  expect(ws.exists('../ran')).toBe(true);
});
