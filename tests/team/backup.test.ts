import fs from 'node:fs';
import { expect, it } from 'vitest';
import { selectPeople } from '@/db/queries/people';
import { checkChains } from '@/lib/audit/chains';
import { remarkOn } from '@/lib/audit/detail';
import { machineKey } from '@/lib/audit/key';
import { restore } from '@/runtime/backup';
import { openContext } from '@/runtime/context';
import { team } from '../support/team';

const FILE = 'skills/a/SKILL.md';

it('restores accounts, the key, a valid chain and the way to undo, from a backup taken amid writes', async () => {
  const ws = await team();
  const first = ws.commit({ [FILE]: 'one' });
  ws.write({ [FILE]: 'never committed', [`${ws.ctx.dataDir}/rescued/x/空.md`]: '' });
  const plan = await ws.rollback('a', first);
  const [{ id }] = ws.entries();
  const { fingerprint } = await machineKey(ws.ctx);
  ws.sql(`insert into sessions select 's', id, 'session-token', 9e12, null, null, 0, 0 from users`);

  let done = null;
  const backup = ws.cli('backup', '../saved').then((result) => (done = result));
  while (!done) {
    await remarkOn(ws.ctx, id, 'note', 'Meanwhile');
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  expect((await backup).status).toBe(0);
  expect(fs.statSync(ws.at('../saved')).mode & 0o777).toBe(0o600);
  expect(ws.read('../saved').includes('session-token')).toBe(false);
  expect((await ws.cli('backup', '../saved', '--json')).json().error.code).toBe('backup-exists');
  expect(() => restore(ws.at('../saved'), ws.ctx.dataDir)).toThrow('restore-not-empty');

  ws.env.BACKSTEP_HOME = ws.at('../restored');
  expect((await ws.cli('restore', '../saved')).status).toBe(0);
  const ctx = openContext(ws.env, 'cli');
  expect(await checkChains(ctx, [ws.project.id, 'personal'])).toMatchObject([{ breaks: [] }, { count: 1, breaks: [] }]);
  expect(selectPeople(ctx.db)).toEqual(selectPeople(ws.ctx.db));
  expect((await machineKey(ctx)).fingerprint).toBe(fingerprint);
  expect(fs.statSync(ws.at('../restored/keys/audit.pem')).mode & 0o777).toBe(0o600);
  expect(ws.read('../restored/rescued/x/空.md')).toBe('');
  expect((await ws.cli('undo', plan.id, '--yes')).status).toBe(0);
  expect(ws.read(FILE)).toBe('never committed');
});

it('restores nothing from a file that is cut off or is no backup, and backs up no folder without data', async () => {
  const ws = await team();
  await ws.cli('backup', '../saved');
  const whole = fs.readFileSync(ws.at('../saved'));
  for (const bytes of [whole.subarray(0, whole.length / 2), 'text', '']) {
    ws.write({ '../bad': bytes });
    expect(() => restore(ws.at('../bad'), ws.at('../restored'))).toThrow('backup-unreadable');
    expect(fs.readdirSync(ws.at('../restored'))).toEqual([]);
  }
  ws.env.BACKSTEP_HOME = ws.at('../restored');
  expect((await ws.cli('backup', '../empty', '--json')).json().error.code).toBe('backup-no-data');
});
