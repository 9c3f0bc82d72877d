import fs from 'node:fs';
import path from 'node:path';
import { readOverview } from '@/lib/checkpoints/overview';
import { previewOf } from '@/lib/operations/preview';
import { makePlan } from '@/lib/plans';
import { workspace } from './workspace';

/** A workspace with the verbs of checkpoints. */
export async function repository() {
  const ws = await workspace();
  const plan = (request) => makePlan(ws.ctx, ws.project, request);
  const run = async (request, reason) => ws.confirm(await plan(request), reason);
  return Object.assign(ws, {
    plan,
    run,
    preview: async (request) => previewOf(ws.ctx, await plan(request)),
    planBack: (target, options) => plan({ kind: 'checkpoint.rollback', target, ...options }),
    back: (target, options, reason) => run({ kind: 'checkpoint.rollback', target, ...options }, reason),
    checkpoint: (options, reason) => run({ kind: 'checkpoint.create', ...options }, reason),
    overview: async (options) => (await readOverview(ws.ctx, ws.project, options)).repository,
    head: () => ws.git('rev-parse', 'HEAD'),
    tree: (revision = 'HEAD') => ws.git('rev-parse', `${revision}^{tree}`),
    tracked: (revision = 'HEAD') => ws.git('ls-tree', '-r', '-z', '--name-only', revision).split('\0').slice(0, -1),
    status: () => ws.git('--no-optional-locks', 'status', '--porcelain=v2', '-uall'),
    backups: () =>
      ws.git('for-each-ref', '--format=%(refname:short)', 'refs/heads/autopilot-backup-*').split('\n').filter(Boolean),

    /** Commits, and returns the commit's id. */
    save(files, subject) {
      ws.commit(files, subject);
      return ws.head();
    },

    /** Commits, and tags the commit as Autopilot does. */
    phase(number, files, message = `Phase ${number} complete`) {
      const commit = ws.save(files, `Phase ${number}`);
      ws.git('tag', '-a', `autopilot/phase-00${number}-complete`, '-m', message);
      return commit;
    },

    hook: (name, script) => ws.write({ [`.git/hooks/${name}`]: { content: `#!/bin/sh\n${script}\n`, mode: 0o755 } }),

    /** A bare repository beside the project, as `origin`. */
    addRemote() {
      const remote = path.join(ws.base, 'remote.git');
      ws.git('init', '-q', '--bare', '-b', 'main', remote);
      ws.git('remote', 'add', 'origin', remote);
      return remote;
    },

    /** Runs a git command that is expected to stop with conflicts. */
    conflict(...args) {
      try {
        ws.git(...args);
      } catch {
        return;
      }
      throw new Error(`git ${args[0]} did not fail`);
    },

    /** All that a user can see: files, index, refs, HEAD, Autopilot's history, and what is left lying in git's folder. */
    everything: () => ({
      files: ws.state(),
      index: ws.git('ls-files', '--stage', '-t'),
      refs: ws.git('for-each-ref'),
      head: ws.git('branch', '--show-current') || ws.head(),
      home: ws.state(`${ws.home}/.claude`),
      litter: fs
        .readdirSync(ws.git('rev-parse', '--absolute-git-dir'))
        .filter((name) => /^backstep|\.lock$/.test(name)),
    }),
  });
}

export const blockers = (plan) => plan.checks.filter((check) => check.level === 'blocking').map((check) => check.code);
export const warnings = (plan) => plan.checks.filter((check) => check.level === 'warning').map((check) => check.code);
export const fixFor = (plan, code) => plan.checks.find((check) => check.code === code).fix.request;
