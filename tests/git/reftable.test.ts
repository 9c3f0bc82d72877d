import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { readHead } from '@/lib/git/refs';
import { openRepo } from '@/lib/git/repo';
import { blockers, repository } from '../support/repository';
import { gitIsAtLeast } from './version';

async function withReftable() {
  const ws = await repository();
  ws.write({ '.git': null });
  ws.git('init', '-q', '-b', 'main', '--ref-format=reftable');
  return { ws, commits: ['1', '2', '3'].map((a) => ws.save({ a })) };
}

describe.runIf(gitIsAtLeast('2.45'))('with reftable', () => {
  it.each(['revert', 'cherry-pick'])('a paused %s blocks a rollback', async (command) => {
    const { ws, commits } = await withReftable();
    ws.conflict(command, commits[1]);
    ws.git('checkout', 'HEAD', '--', 'a');
    expect(blockers(await ws.planBack(commits[0]))).toEqual(['git-in-progress']);
  });

  it("a branch's name keeps a wide space at its end", async () => {
    const { ws } = await withReftable();
    ws.git('switch', '-qc', '作業\u3000');
    expect(readHead(ws.ctx, ws.root)).toBe('refs/heads/作業\u3000');
  });

  it("a linked work tree's detached HEAD is seen to move", async () => {
    const { ws, commits } = await withReftable();
    ws.git('worktree', 'add', '-q', '--detach', '../linked');
    // Only files that have settled are remembered.
    await sleep(2100);
    await openRepo(ws.ctx, ws.at('../linked'));
    ws.git('-C', '../linked', 'reset', '--soft', commits[0]);
    expect((await openRepo(ws.ctx, ws.at('../linked'))).head).toBe(commits[0]);
  });
});
