import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { repository } from '../support/repository';
import { CLI } from '../support/workspace';

/**
 * Starts a rollback whose checkout stops at `m.txt`, with `a.txt` written and `z.txt` not. The filter that holds it
 * there leaves git's process id, and goes on once that file is removed.
 */
async function heldInCheckout() {
  const ws = await repository();
  const hold =
    'if test -n "$GIT_INDEX_FILE" -a -e ~/armed; then rm ~/armed; echo $PPID > ~/held; while test -e ~/held; do sleep 0.02; done; fi; cat';
  ws.git('config', 'filter.hold.smudge', hold);
  const files = (text) => ({ 'a.txt': text, 'm.txt': text, 'z.txt': text });
  const target = ws.save({ ...files('old'), '.gitattributes': 'm.txt filter=hold\n', 'work.txt': 'x' });
  ws.save({ ...files('new'), 'added/file.txt': 'x' });
  ws.write({ 'work.txt': 'staged', [`${ws.home}/armed`]: '' });
  ws.git('add', 'work.txt');
  ws.write({ 'work.txt': 'unstaged' });
  const before = ws.everything();
  const child = spawn(process.execPath, [CLI, 'checkpoint', 'rollback', target, '--save-work', '--yes'], {
    cwd: ws.root,
    env: ws.env,
    detached: true,
  });
  const closed = once(child, 'exit');
  const held = `${ws.home}/held`;
  while (!ws.exists(held) || !ws.read(held)) await sleep(10);
  const kill = async () => {
    child.kill('SIGKILL');
    await closed;
    process.kill(Number(ws.read(held)), 'SIGKILL');
    ws.write({ [held]: null });
  };
  return { ws, target, before, child, closed, kill, release: () => ws.write({ [held]: null }) };
}

it.each(['finish', 'back'])(
  'recovers with "%s" from a kill during the checkout, and saves an edit made since',
  async (direction) => {
    const { ws, target, before, kill } = await heldInCheckout();
    await kill();
    expect([ws.read('a.txt'), ws.read('z.txt'), ws.exists('.git/index.lock')]).toEqual(['old', 'new', true]);
    expect(interruptedIn(ws.ctx, ws.project.id)).not.toBeNull();
    ws.write({ 'z.txt': 'edited since' });
    const { rescued } = await recover(ws.ctx, ws.project, direction);
    expect(rescued.map(({ path, copy }) => [path, ws.read(copy)])).toEqual([['z.txt', 'edited since']]);
    if (direction === 'back') return expect(ws.everything()).toEqual(before);
    expect([ws.tree(), ws.status(), ws.everything().litter]).toEqual([ws.tree(target), '', []]);
    await ws.undo();
    expect(ws.everything()).toMatchObject({ files: before.files, index: before.index });
  },
);

it.each(['finish', 'back'])(
  'recovers with "%s" from a kill while a whole checkout was being taken back',
  async (direction) => {
    const ws = await repository();
    const target = ws.save({ 'a.txt': 'old' });
    ws.save({ 'a.txt': 'new', 'added.txt': 'x' });
    const before = ws.everything();
    const plan = await ws.planBack(target);
    ws.crash(plan.id, plan.steps.length);
    // The index is refreshed once the files are back, and before the branch is.
    const git = execSync('command -v git', { encoding: 'utf8' }).trim();
    const content = `#!/bin/sh\ncase "$*" in *--refresh*) kill -9 $PPID; exit;; esac\nexec "${git}" "$@"\n`;
    ws.write({ [`${ws.home}/bin/git`]: { content, mode: 0o755 } });
    const env = { ...ws.env, PATH: `${ws.home}/bin:${ws.env.PATH}` };
    expect(spawnSync(process.execPath, [CLI, 'recover', '--back', '--yes'], { cwd: ws.root, env }).signal).toBe(
      'SIGKILL',
    );
    expect([ws.tree(), ws.read('a.txt')]).toEqual([ws.tree(target), 'new']);

    expect(interruptedIn(ws.ctx, ws.project.id)).not.toBeNull();
    await recover(ws.ctx, ws.project, direction);
    if (direction === 'back') return expect(ws.everything()).toEqual(before);
    expect([ws.tree(), ws.read('a.txt'), ws.status(), ws.everything().litter]).toEqual([
      ws.tree(target),
      'old',
      '',
      [],
    ]);
  },
);

it('finishes the checkout though Ctrl+C reaches the whole process group', async () => {
  const { ws, target, child, closed, release } = await heldInCheckout();
  process.kill(-child.pid, 'SIGINT');
  release();
  expect(await closed).toEqual([0, null]);
  expect([ws.tree(), ws.status()]).toEqual([ws.tree(target), '']);
});

it('never moves a branch that was committed to after the crash, and keeps the saved work within reach', async () => {
  const { ws, kill } = await heldInCheckout();
  await kill();
  while (ws.exists('.git/HEAD.lock') || ws.exists('.git/refs/heads/main.lock')) await sleep(10);
  ws.write({ '.git/index.lock': null });
  const theirs = ws.save({ 'theirs.txt': 'x' });
  await expect(recover(ws.ctx, ws.project, 'finish')).rejects.toMatchObject({ code: 'stale' });
  await recover(ws.ctx, ws.project, 'back');
  expect([ws.head(), ws.status(), ws.everything().litter]).toEqual([theirs, '', []]);
  const [{ operation }] = (await ws.overview()).savedWork;
  await ws.run({ kind: 'work.return', operation });
  expect(ws.read('work.txt')).toBe('unstaged');
});
