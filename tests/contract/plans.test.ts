import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { verifyChain } from '@/lib/audit/verify';
import { loadBytes } from '@/lib/history/contents';
import { confirm } from '@/lib/operations/confirm';
import { previewOf } from '@/lib/operations/preview';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { sha } from '../support/scratch';
import { workspace } from '../support/workspace';
import { scenarios, userFiles } from './scenarios';

const entriesFor = (ws, plan) => ws.entries().filter((entry) => entry.operation === plan.id);
const outcomes = (ws, plan) => entriesFor(ws, plan).map((entry) => entry.outcome);

function expectWhollyAfter(ws, plan, expected) {
  expect(userFiles(ws)).toEqual(expected);
  for (const step of plan.steps) {
    if (step.kind === 'log-line') expect(ws.read(step.path).split(plan.id)).toHaveLength(2);
    else if (step.after) expect(ws.state(step.path)['.']).toContain(step.after.hash);
  }
  expect(Object.keys(ws.state()).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  expect(outcomes(ws, plan)).toEqual(['done']);
}

describe.each(scenarios)('$name', ({ arrange }) => {
  async function arranged() {
    const ws = await workspace();
    const { plan, expected } = await arrange(ws);
    return { ws, plan, expected, before: ws.state() };
  }

  it('is looked at and previewed without a write to the project', async () => {
    const { ws, plan } = await arranged();
    const before = ws.state('.', { skip: [] });
    await ws.list();
    await ws.timeline(plan.subject.id);
    await previewOf(ws.ctx, plan);
    expect(ws.state('.', { skip: [] })).toEqual(before);
    expect(outcomes(ws, plan)).toEqual([]);
  });

  it('is applied byte for byte, and once however often it is confirmed', async () => {
    const { ws, plan, expected } = await arranged();
    await Promise.all([ws.confirm(plan, 'why'), ws.confirm(plan, 'why')]);
    await ws.confirm(plan);
    expectWhollyAfter(ws, plan, expected);
    expect(entriesFor(ws, plan)[0]).toMatchObject({ action: plan.action, reason: 'why', hashes: plan.hashes });
    expect(verifyChain(ws.ctx, ws.project.id).valid).toBe(true);
  });

  it('loses no byte: each is in place, or in the store', async () => {
    const { ws, plan, before } = await arranged();
    await ws.confirm(plan);
    const after = ws.state();
    const appendedTo = plan.steps.filter((step) => step.kind === 'log-line').map((step) => step.path);
    const files = Object.entries(before).filter(([name, state]) => state !== 'folder' && !appendedTo.includes(name));
    for (const [name, state] of files) {
      const hash = state.split(' ')[1];
      expect(after[name] === state || sha(loadBytes(ws.ctx, hash)) === hash).toBe(true);
    }
  });

  it('is refused as stale when anything that it relies on has changed', async () => {
    const { plan: first } = await arranged();
    const targets = (plan) => [
      ...plan.steps.filter((step) => step.kind === 'file').map((step) => step.path),
      ...plan.guards.map((guard) => (guard.kind === 'file' ? guard.path : `${guard.path}/appeared.md`)),
    ];
    for (const at of targets(first).keys()) {
      const { ws, plan } = await arranged();
      const target = targets(plan)[at];
      const blocked = path.dirname(target).endsWith('swap') && ws.state(path.dirname(target))['.'];
      ws.write({ [blocked ? path.dirname(target) : target]: null });
      ws.write({ [target]: 'changed meanwhile' });
      const before = ws.state();
      await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'stale' });
      expect(ws.state()).toEqual(before);
      expect(entriesFor(ws, plan)).toMatchObject([{ outcome: 'refused', code: 'stale' }]);
    }
  });

  it('does nothing when the journal cannot be written', async () => {
    const { ws, plan, before } = await arranged();
    // A trigger that needs more pages than the database may have: SQLite's own "disk is full".
    ws.sql(
      `CREATE TABLE filler (bytes); CREATE TRIGGER fill AFTER UPDATE ON operations BEGIN INSERT INTO filler VALUES (zeroblob(9000000)); END; PRAGMA max_page_count = 1000`,
    );
    await expect(ws.confirm(plan)).rejects.toMatchObject({
      code: 'safety-copy-failed',
      params: { cause: expect.stringContaining('full') },
    });
    expect(ws.state()).toEqual(before);
    expect(outcomes(ws, plan)).toEqual(['failed']);
  });

  it('is all or nothing when any one step fails', async () => {
    const { plan: first } = await arranged();
    for (let failing = 0; failing <= first.steps.length; failing++) {
      const { ws, plan, before } = await arranged();
      const onProgress = (done) => {
        if (done === failing) throw new Error('ENOSPC: no space left on device');
      };
      await expect(confirm({ ...ws.ctx, onProgress }, plan.id)).rejects.toMatchObject({ code: 'write-failed' });
      expect(ws.state()).toEqual(before);
      expect(outcomes(ws, plan)).toEqual(['failed']);
      expect(interruptedIn(ws.ctx, ws.project.id)).toBeNull();
    }
  });

  it.each(['finish', 'back'])('recovers with "%s" from a kill after any step', async (direction) => {
    const { plan: first } = await arranged();
    for (let done = 0; done <= first.steps.length; done++) {
      const { ws, plan, expected, before } = await arranged();
      const versions = await ws.ids(plan.subject.id);
      ws.crash(plan.id, done);
      if (done < plan.steps.length) {
        const midway = ws.state();
        await ws.list();
        expect(interruptedIn(ws.ctx, ws.project.id)?.plan.id).toBe(plan.id);
        expect(ws.state()).toEqual(midway);
      }
      await recover(ws.ctx, ws.project, direction);
      if (direction === 'finish') expectWhollyAfter(ws, plan, expected);
      else {
        expect(ws.state()).toEqual(before);
        expect(await ws.ids(plan.subject.id)).toEqual(versions);
        expect(outcomes(ws, plan)).toEqual(['reversed']);
      }
      expect(verifyChain(ws.ctx, ws.project.id).valid).toBe(true);
    }
  });

  it('completes only the bookkeeping unasked, after a kill past the last step', async () => {
    const { ws, plan, expected } = await arranged();
    ws.crash(plan.id, plan.steps.length);
    expect(interruptedIn(ws.ctx, ws.project.id)).toBeNull();
    expectWhollyAfter(ws, plan, expected);
    expect(entriesFor(ws, plan)[0]).toMatchObject({ recovered: 'unasked', reason: 'doomed' });
  });

  it('is undone by going forward, or says why it cannot be', async () => {
    const { ws, plan } = await arranged();
    const before = userFiles(ws);
    await ws.confirm(plan);
    const [versions, entries] = [await ws.ids(plan.subject.id), ws.entries().length];
    if (!plan.undoable) return expect(ws.planUndo(plan.id)).rejects.toMatchObject({ code: 'not-undoable' });
    await ws.undo(plan.id);
    expect(userFiles(ws)).toEqual(before);
    const { versions: rows } = await ws.timeline(plan.subject.id);
    expect(rows.flatMap((row) => [row.id, ...row.aliases])).toEqual(expect.arrayContaining(versions));
    expect(ws.entries()).toHaveLength(entries + 1);
    await expect(ws.planUndo(plan.id)).rejects.toMatchObject({ code: 'already-undone' });
  });
});
