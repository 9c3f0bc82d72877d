import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { repository } from '../support/repository';
import { CLI } from '../support/workspace';

it.each([
  ['takes a signal and its echo from npm as one', 30, 0],
  ['stops at a second Ctrl+C', 1500, 130],
])('%s while git works', async (_, pause, status) => {
  const ws = await repository();
  const target = ws.save({ a: '1' });
  ws.save({ a: '2' });
  ws.write({ '../wait': '' });
  ws.hook('reference-transaction', 'touch ../held; while [ -e ../wait ]; do sleep 0.05; done');
  const args = [CLI, 'checkpoint', 'rollback', target, '--yes'];
  const child = spawn(process.execPath, args, { cwd: ws.root, env: ws.env, stdio: 'ignore' });
  const closed = once(child, 'close');
  await expect.poll(() => ws.exists('../held'), { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  await sleep(pause);
  child.kill('SIGINT');
  if (status) await closed;
  ws.write({ '../wait': null });
  expect([await closed, ws.read('a')]).toEqual([[status, null], status ? '2' : '1']);
});
