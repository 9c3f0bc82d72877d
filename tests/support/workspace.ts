import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { listEntries } from '@/lib/audit/list';
import { confirm } from '@/lib/operations/confirm';
import { storePlan } from '@/lib/operations/store';
import { makeUndoPlan } from '@/lib/plans';
import { addProject } from '@/lib/projects/registry';
import { historyByName } from '@/lib/skills/find';
import { listSkills } from '@/lib/skills/list';
import { planRollback } from '@/lib/skills/plans/rollback';
import { planSnapshot } from '@/lib/skills/plans/snapshot';
import { timelineOf } from '@/lib/skills/timeline';
import { openContext } from '@/runtime/context';
import { CHECKOUT, scratch } from './scratch';

export const CLI = path.join(CHECKOUT, '.cache/tests/cli/main.js');

export const codes = (notices) => notices.map((notice) => notice.code);

/** A scratch project, registered with a real database, and the verbs of the product. */
export async function workspace(options) {
  const space = scratch(options);
  const ctx = openContext(space.env, 'cli');
  const history = (name) => historyByName(ctx, ws.project, name, ws.root);
  const ws = Object.assign(space, {
    ctx,
    project: await addProject(ctx, space.root),
    history,
    list: () => listSkills(ctx, ws.project),
    timeline: async (name) => timelineOf(await history(name)),
    ids: async (name) => (await ws.timeline(name)).versions.map((version) => version.id),
    current: async (name) => (await ws.timeline(name)).versions.find((version) => version.current)?.id,
    planRollback: async (name, to) => storePlan(ctx, await planRollback(ctx, await history(name), to)),
    planSnapshot: async (name) => storePlan(ctx, planSnapshot(ctx, await history(name))),
    planUndo: (id) => makeUndoPlan(ctx, [ws.project.id, 'personal'], id),
    confirm: (plan, reason) => confirm(ctx, plan.id, reason),
    rollback: async (name, to, reason) => ws.confirm(await ws.planRollback(name, to), reason),
    snapshot: async (name, reason) => ws.confirm(await ws.planSnapshot(name), reason),
    undo: async (id) => ws.confirm(await ws.planUndo(id)),
    entries: (projectId = ws.project.id) => listEntries(ctx, { projects: [projectId] }, { limit: 100 }).entries,
    sql: (statement) => ctx.db.connection.exec(statement),

    /** Runs the command line with no terminal. */
    async cli(...args) {
      const child = spawn(process.execPath, [CLI, ...args], { cwd: ws.root, env: ws.env });
      const output = { stdout: '', stderr: '' };
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (chunk) => {
          output[stream] += chunk;
        });
      }
      const [status] = await once(child, 'close');
      return { status, ...output, json: () => JSON.parse(output.stdout) };
    },
  });
  return ws;
}
