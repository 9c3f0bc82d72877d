import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, it, vi } from 'vitest';
import { confirm } from '@/lib/operations/confirm';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { repository } from '../support/repository';
import { skillText } from '../support/scratch';
import { CLI } from '../support/workspace';

// Faults at moments too brief for the random campaign to meet reliably.

const FILE = 'skills/a/SKILL.md';

/** Runs `then` in place of a call of the file system, which it gets as `real`. */
function intercept(name, then) {
  const real = fs[name];
  vi.spyOn(fs, name).mockImplementation((...args) => then(real, ...args));
  syncBuiltinESMExports();
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

async function twoVersions() {
  const ws = await repository();
  const [target] = ['One', 'Two'].map((word) =>
    ws.save({ [FILE]: skillText('a', word), 'a.txt': word, 'work.txt': 'x' }),
  );
  return { ws, target };
}

it('leaves an edit that is saved while the replacement is being synced', async () => {
  const { ws, target } = await twoVersions();
  const plan = await ws.planRollback('a', target);
  intercept('fsyncSync', (real, descriptor) => {
    if (ws.exists('skills/a/.backstep-write.tmp')) ws.write({ [FILE]: 'theirs' });
    real(descriptor);
  });
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'stale' });
  expect(ws.read(FILE)).toBe('theirs');
});

it('leaves an edit to saved work that is made while git takes its locks', async () => {
  const { ws, target } = await twoVersions();
  ws.write({ 'work.txt': 'mine' });
  ws.hook('reference-transaction', 'if test "$1" = prepared && grep -q heads/main; then echo theirs > work.txt; fi');
  await expect(ws.back(target, { saveWork: true })).rejects.toMatchObject({ code: 'stale' });
  expect(ws.read('work.txt')).toBe('theirs\n');
});

it('leaves an edit to a file that returning work is about to cover', async () => {
  const { ws } = await twoVersions();
  ws.write({ 'work.txt': 'mine' });
  const plan = await ws.plan({ kind: 'work.return', operation: (await ws.run({ kind: 'work.save' })).id });
  const onProgress = (done) => done === 0 && ws.write({ 'work.txt': 'theirs' });
  await expect(confirm({ ...ws.ctx, onProgress }, plan.id)).rejects.toMatchObject({ code: 'stale' });
  expect(ws.read('work.txt')).toBe('theirs');
});

it('takes back half a line that a full disk left in a log', async () => {
  const { ws, target } = await twoVersions();
  ws.write({ '.skill-compass/cc/a/audit.jsonl': '{"type":"eval"}\n' });
  const [plan, before] = [await ws.planRollback('a', target), ws.state()];
  intercept('appendFileSync', (real, file, line) => {
    real(file, line.slice(0, 20));
    throw new Error('ENOSPC: no space left on device, write');
  });
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'write-failed' });
  expect(ws.state()).toEqual(before);
});

it('knows its own index lock though it could not sign it, and leaves git’s', async () => {
  const { ws, target } = await twoVersions();
  const before = ws.everything();
  intercept('writeFileSync', (real, file, content, options) => {
    if (!String(file).endsWith('index.lock') || !content) return real(file, content, options);
    real(file, '', options);
    throw new Error('ENOSPC: no space left on device, write');
  });
  await expect(ws.back(target)).rejects.toMatchObject({ code: 'write-failed' });
  expect(ws.everything()).toEqual(before);
  ws.write({ '.git/index.lock': '' });
  await expect(ws.back(target)).rejects.toMatchObject({ code: 'index-locked' });
  expect(ws.exists('.git/index.lock')).toBe(true);
});

it.runIf(process.platform === 'linux')('puts back a file that git could only write the start of', async () => {
  const ws = await repository();
  const target = ws.save({ 'a.txt': 'old', 'large.txt': 'old\n'.repeat(2_000_000) });
  ws.save({ 'a.txt': 'new', 'large.txt': 'new' });
  const before = ws.everything();
  const args = ['--fsize=4000000', process.execPath, CLI, 'checkpoint', 'rollback', target, '--yes', '--json'];
  const { stdout } = spawnSync('prlimit', args, { cwd: ws.root, env: ws.env, encoding: 'utf8' });
  expect(JSON.parse(stdout).error.code).toBe('git-refused');
  expect(ws.everything()).toEqual(before);
});

it('says that a change was made when only its record fails, and records it later', async () => {
  const { ws, target } = await twoVersions();
  ws.sql("CREATE TRIGGER full BEFORE INSERT ON audit_entries BEGIN SELECT raise(ABORT, 'disk is full'); END");
  await expect(ws.rollback('a', target)).rejects.toMatchObject({ code: 'not-recorded' });
  expect(ws.read(FILE)).toContain('One');
  ws.sql('DROP TRIGGER full');
  expect(interruptedIn(ws.ctx, ws.project.id)).toBeNull();
  expect(ws.entries()).toMatchObject([{ outcome: 'done', recovered: 'unasked' }]);
});

it('waits for a git that outlived the kill before it goes back', async () => {
  const ws = await repository();
  const hold = 'if test -n "$GIT_INDEX_FILE" -a -e ~/armed; then mv ~/armed ~/held; sleep 3; rm ~/held; fi; cat';
  ws.git('config', 'filter.hold.smudge', hold);
  const files = (text) => ({ 'a.txt': text, 'm.txt': text, 'z.txt': text });
  const target = ws.save({ ...files('old'), '.gitattributes': 'm.txt filter=hold\n' });
  ws.save(files('new'));
  ws.write({ [`${ws.home}/armed`]: '' });
  const before = ws.everything();
  const args = [CLI, 'checkpoint', 'rollback', target, '--yes'];
  const child = spawn(process.execPath, args, { cwd: ws.root, env: ws.env });
  while (!ws.exists(`${ws.home}/held`)) await sleep(10);
  await sleep(100);
  child.kill('SIGKILL');
  await once(child, 'exit');
  await recover(ws.ctx, ws.project, 'back');
  expect(ws.exists(`${ws.home}/held`)).toBe(false);
  expect(ws.everything()).toEqual(before);
});
