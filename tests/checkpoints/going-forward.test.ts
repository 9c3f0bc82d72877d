import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { operations } from '@/db/schema';
import { addProject } from '@/lib/projects/registry';
import { autopilotProject, COSTS, historyFile, phaseFile, phaseText, transponder } from '../support/autopilot';
import { blockers, fixFor, repository } from '../support/repository';

const LOGBOOK = '.autopilot/phases/004/LOGBOOK.md';
const rows = COSTS.map((cost, at) => `| 00${at + 1} Part | $1.00 | $${cost} |`).join('\n');
const USAGE = `**Total Cost:** $4.85\n\n| Phase | Est. | Actual |\n|---|---|---|\n${rows}\n`;

/** Five phases that cost $4.85, the last of them with no checkpoint. */
async function project(state) {
  const ws = await repository();
  ws.write({ '.autopilot/token-usage.md': USAGE });
  autopilotProject(ws, { state });
  ws.git('tag', '-d', 'autopilot/phase-005-complete');
  ws.write({ [LOGBOOK]: 'Log of part 4\n' });
  return ws;
}

async function costs(ws) {
  const { spent, kept, rolledBack } = (await ws.overview()).costs;
  return [spent, kept, rolledBack];
}

/** Runs a phase again, for $0.70. */
async function redo(ws, phase) {
  const code = `src/again${phase}.js`;
  ws.write({
    [code]: ws.head(),
    [phaseFile(phase)]: phaseText(phase, true).replace(/\*\*\$[\d.]+\*\* \| -5%/, '**$$0.70** | -30%'),
    '.autopilot/TRANSPONDER.md': transponder(phase, 5),
  });
  ws.git('add', code);
  ws.git('commit', '-q', '-m', `feat: again [00${phase}.1]`);
  await ws.checkpoint({ phase, exclude: ws.tracked().includes(phaseFile(1)) ? [] : untrackedIn(ws) });
}

const untrackedIn = (ws) => ws.git('ls-files', '-o', '--exclude-standard').split('\n').filter(Boolean);

describe.each(['tracked', 'untracked', 'ignored'])('state that is %s', (state) => {
  it('comes back with the phases that a rollback goes forward to', async () => {
    const ws = await project(state);
    await ws.back('2');
    await ws.back('4');
    expect([phaseFile(3), phaseFile(4), LOGBOOK].map(ws.read)).toEqual([
      phaseText(3, true),
      phaseText(4, true),
      'Log of part 4\n',
    ]);
    expect(ws.read('.autopilot/STATE.md')).toMatch(/Phase:\*\* 4 of 5.*Went forward to \| Phase 4/s);
    expect(ws.read('.autopilot/learnings.md').split('\n---\n').at(-1)).toMatch(
      /^## Recovery Note .*\nWent forward from phase 2 to phase 4\./,
    );
    expect(await costs(ws)).toEqual([4.85, 3.35, 1.5]);
    expect((await ws.overview()).rollbacks.map((each) => each.way)).toEqual(['forward', 'back']);
  });

  it('comes back whole with a backup', async () => {
    const ws = await project(state);
    const files = [3, 4, 5]
      .map(phaseFile)
      .concat(LOGBOOK, '.autopilot/TRANSPONDER.md', '.autopilot/holding-pattern.md');
    const before = files.map(ws.read);
    const { backup } = (await ws.back('2', { hard: true })).details;
    await ws.back('1', { hard: true });
    const { details } = await ws.run({ kind: 'checkpoint.restore', backup });
    expect([details.progress.after, await costs(ws)]).toEqual([{ phase: 5, tasks: 10, cost: 4.85 }, [4.85, 4.85, 0]]);
    expect([files.map(ws.read), ws.read(phaseFile(2))]).toEqual([before, phaseText(2, true)]);
    expect(ws.read('.autopilot/STATE.md')).toContain('**Phase:** 5 of 5');
    expect(ws.json(historyFile(ws)).projects[1].costs.rolledBack).toBe(0);
  });

  it.each([true, false])('is that of the attempt that is gone to (by way of phase 1: %s)', async (further) => {
    const ws = await project(state);
    const first = ws.git('rev-parse', 'autopilot/phase-003-complete^{commit}');
    await ws.back('2');
    await redo(ws, 3);
    if (further) await ws.back('1');
    const { details } = await ws.back('4');
    expect([details.progress.after.cost, await costs(ws)]).toEqual([3.35, [5.55, 3.35, 2.2]]);
    expect(ws.read(phaseFile(3))).toBe(phaseText(3, true));
    expect((await ws.overview()).untagged).toMatchObject([{ phase: 3, commit: first }]);
  });
});

it('knows in a clone what was kept, and that what was rolled back is unknown', async () => {
  const ws = await project('tracked');
  await ws.back('2');
  ws.git('clone', '-q', '.', '../clone');
  ws.project = await addProject(ws.ctx, path.join(ws.base, 'clone'));
  expect(await costs(ws)).toEqual([4.85, 1.3, null]);
  ws.git('-C', '../clone', 'remote', 'remove', 'origin');
  await ws.back('1');
  expect(await costs(ws)).toEqual([4.85, 0.5, null]);
});

it('gives the same costs without the journal', async () => {
  const ws = await project('tracked');
  await ws.back('2');
  ws.ctx.db.delete(operations).run();
  expect(await costs(ws)).toEqual([4.85, 1.3, 3.55]);
  const plan = await ws.plan({ kind: 'checkpoint.revert', target: 'HEAD' });
  await ws.run(fixFor(plan, 'revert-needs-forward'));
  expect(await costs(ws)).toEqual([4.85, 4.85, 0]);
});

it('leads from reverting a rollback’s commit to its undo', async () => {
  const ws = await project('tracked');
  await ws.back('2');
  expect((await ws.overview()).checkpoints.filter((each) => each.current)).toMatchObject([{ phase: 2 }]);
  const plan = await ws.plan({ kind: 'checkpoint.revert', target: 'HEAD' });
  expect(blockers(plan)).toEqual(['revert-needs-undo']);
  await ws.run(fixFor(plan, 'revert-needs-undo'));
  expect([await costs(ws), ws.read(phaseFile(5))]).toEqual([[4.85, 4.85, 0], phaseText(5, true)]);
});

it('never changes what was spent by a rollback, a restore or an undo, and keeps what it previews', async () => {
  const step = fc.record({
    verb: fc.constantFrom('back', 'back', 'restore', 'undo', 'redo'),
    n: fc.integer({ min: 1, max: 4 }),
    hard: fc.boolean(),
  });
  const history = fc.array(step, { minLength: 5, maxLength: 7 });
  const property = fc.property(fc.constantFrom('tracked', 'untracked', 'ignored'), history, async (state, steps) => {
    const ws = await project(state);
    const done = [await ws.back('2')];
    let spent = 4.85;
    for (const { verb, n, hard } of steps) {
      if (verb === 'redo') {
        const next = (await ws.overview()).position.phase + 1;
        if (next > 5) continue;
        await redo(ws, next);
        spent += 0.7;
        continue;
      }
      const earlier = done.at(-1 - ((n - 1) % done.length));
      const plan = await ws.plan(
        {
          back: { kind: 'checkpoint.rollback', target: `${n}`, hard },
          restore: { kind: 'checkpoint.restore', backup: earlier.details.backup },
          undo: { kind: 'undo', operation: earlier.id },
        }[verb],
      );
      if (blockers(plan).length > 0) continue;
      await ws.confirm(plan);
      done.splice(0, done.length, ...done.filter(({ id }) => id !== plan.undoes), plan);
      const now = await costs(ws);
      expect(now[0]).toBeCloseTo(spent);
      expect(now[1]).toBeCloseTo(plan.details.progress.after.cost);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 4, endOnFailure: true });
}, 120_000);
