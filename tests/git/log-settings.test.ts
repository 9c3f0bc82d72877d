import { expect, it } from 'vitest';
import { lineOf } from '@/lib/checkpoints/line';
import { openRepo } from '@/lib/git/repo';
import { repository } from '../support/repository';

it.each([
  ['i18n.logOutputEncoding', 'UTF-16'],
  ['trailer.separators', '='],
])('finds its own rollbacks in the log with %s set to %s', async (key, value) => {
  const ws = await repository();
  const target = ws.save({ a: '1' });
  ws.save({ a: '2' });
  await ws.back(target);
  ws.git('config', key, value);
  expect((await lineOf(ws.ctx, await openRepo(ws.ctx, ws.root), ws.head())).root).toBe(target);
});
