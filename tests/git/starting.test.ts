import { expect, it } from 'vitest';
import { askGit, askGitNow, runGit } from '@/lib/git/run';
import { openContext } from '@/runtime/context';
import { scratch } from '../support/scratch';

it("never takes a project's own file for git, where the working folder is searched first as on Windows", async () => {
  const space = scratch();
  space.write({ git: { content: '#!/bin/sh\necho theirs\n', mode: 0o755 } });
  const ctx = openContext({ ...space.env, PATH: `.:${space.env.PATH}` }, 'cli');
  for (const ask of [askGit, askGitNow, runGit])
    expect((await ask(ctx, { root: space.root }, ['rev-parse', '--show-toplevel'])).trim()).toBe(space.root);
});

it('passes on what git, ssh and credential helpers need on Windows and macOS', () => {
  const needed = { ProgramData: 'a', LOCALAPPDATA: 'b', ComSpec: 'c', DEVELOPER_DIR: 'd', GIT_SSL_CAINFO: 'e' };
  expect(openContext({ ...scratch({ git: false }).env, ...needed }, 'cli').gitEnv).toMatchObject(needed);
});

it('waits for all of the output where it arrives after the process has ended', async () => {
  const space = scratch({ git: false });
  space.write({ '../bin/git': { content: '#!/bin/sh\necho first\n(sleep 0.3; echo last) &\n', mode: 0o755 } });
  const ctx = openContext({ ...space.env, PATH: `${space.at('../bin')}:${space.env.PATH}` }, 'cli');
  for (const ask of [askGit, askGitNow, runGit])
    expect((await ask(ctx, { root: space.root }, ['config', '--list'])).trim()).toBe('first\nlast');
});
