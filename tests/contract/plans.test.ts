import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { verifyChain } from '@/lib/audit/verify';
import { loadBytes } from '@/lib/history/contents';
import { confirm } from '@/lib/operations/confirm';
import { previewOf } from '@/lib/operations/preview';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { historyById } from '@/lib/skills/find';
import { memory } from '../support/memorygraph';
import { repository } from '../support/repository';
import { sha } from '../support/scratch';
import { captureScenarios } from './capture-scenarios';
import { repositoryScenarios } from './repository-scenarios';
import { ruleScenarios } from './rule-scenarios';
import { scenarios, userFiles } from './scenarios';

const entriesFor = (ws, plan) => ws.entries().filter((entry) => entry.operation === plan.id);
const outcomes = (ws, plan) => entriesFor(ws, plan).map((entry) => entry.outcome);

const isFilesOnly = (plan) => !['repository', 'rule'].includes(plan.subject.kind);
const isRepository = (plan) => plan.subject.kind === 'repository';

/** The versions that a plan's subject has: a skill's own, a repository's commits, or the records of rules. */
async function versionsOf(ws, plan) {
  if (isRepository(plan)) return ws.git('rev-list', '--all').split('\n').sort();
  if (!isFilesOnly(plan))
    return ws.records().map((record) => `${record.rule_group_id} ${record.version} ${record.rule}`);
  const subjects = (plan.parts ?? [plan]).map(({ subject }) => subject).filter(({ kind }) => kind !== 'settings');
  const histories = await Promise.all(subjects.map(({ id }) => historyById(ws.ctx, ws.project, id)));
  return histories.flatMap(({ rows }) => rows.flatMap((row) => row.members.map(({ id }) => id)));
}

const everything = (ws, plan) => (isFilesOnly(plan) ? ws.state() : ws.everything());

function expectWhollyAfter(ws, plan, expected) {
  if (typeof expected === 'function') expected();
  else expect(userFiles(ws)).toEqual(expected);
  for (const step of plan.steps) {
    if (step.kind === 'log-line') expect(ws.read(step.path).split(plan.id)).toHaveLength(2);
    else if (step.kind === 'json-merge')
      expect(ws.read(`${ws.home}/${step.path}`).split(`"operation": "${plan.id}"`)).toHaveLength(2);
    else if (step.kind === 'file' && step.after && !step.quotesReason)
      expect(ws.state(step.path)['.']).toContain(step.after.hash);
  }
  expect(Object.keys(ws.state()).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  if (isRepository(plan)) expect(ws.everything().litter).toEqual([]);
  expect(outcomes(ws, plan)).toEqual(['done']);
}

async function expectStale(ws, plan) {
  const before = everything(ws, plan);
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'stale' });
  expect(everything(ws, plan)).toEqual(before);
  expect(entriesFor(ws, plan)).toMatchObject([{ outcome: 'refused', code: 'stale' }]);
}

describe.each([...scenarios, ...repositoryScenarios, ...ruleScenarios, ...captureScenarios])('$name', ({ arrange }) => {
  async function arranged() {
    const ws = await repository();
    const { plan, expected, request } = await arrange(ws);
    return {
      ws,
      plan: plan ?? (await ws.plan(request)),
      request,
      expected,
      before: request ? ws.everything() : ws.state(),
    };
  }

  /** Once an attempt has been wholly taken back, the same request can be planned again in the same project. */
  const again = async (last) => (last.request ? { ...last, plan: await last.ws.plan(last.request) } : arranged());

  it('is looked at and previewed without a write to the project', async () => {
    const { ws, plan } = await arranged();
    const before = ws.state('.', { skip: [] });
    await ws.list();
    await (isFilesOnly(plan) ? versionsOf(ws, plan) : ws.overview());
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

  it('loses no byte: each is in place, or in the store, or in a commit', async () => {
    const { ws, plan } = await arranged();
    const before = ws.state();
    await ws.confirm(plan);
    const after = ws.state();
    const appendedTo = plan.steps.filter((step) => step.kind === 'log-line').map((step) => step.path);
    const files = Object.entries(before).filter(([name, state]) => state !== 'folder' && !appendedTo.includes(name));
    for (const [name, state] of files) {
      const hash = state.split(' ')[1];
      const committed = () =>
        ws
          .git('rev-list', '--all', '--', name)
          .split('\n')
          .some(
            (commit) =>
              commit && ws.tracked(commit).includes(name) && sha(`${ws.git('show', `${commit}:${name}`)}\n`) === hash,
          );
      expect(
        after[name] === state || (isRepository(plan) && committed()) || sha(loadBytes(ws.ctx, hash)) === hash,
      ).toBe(true);
    }
  });

  it('is refused as stale when anything that it relies on has changed', async () => {
    const { plan: first } = await arranged();
    const targets = (plan) => [
      ...plan.steps
        .filter((step) => step.kind === 'file')
        .map((step) => step.path)
        .slice(0, isFilesOnly(plan) ? undefined : 1),
      ...plan.steps.flatMap((step) =>
        step.kind === 'worktree' ? ['kept.txt', ...step.footprint.added, ...(step.commit?.fromDisk ?? [])] : [],
      ),
      ...plan.guards.map((guard) => (guard.kind === 'file' ? guard.path : `${guard.path}/appeared.md`)),
    ];
    for (const at of targets(first).keys()) {
      const { ws, plan } = await arranged();
      const target = targets(plan)[at];
      const blocked = path.dirname(target).endsWith('swap') && ws.state(path.dirname(target))['.'];
      ws.write({ [blocked ? path.dirname(target) : target]: null });
      ws.write({ [target]: 'changed meanwhile' });
      await expectStale(ws, plan);
    }
    if (isFilesOnly(first)) return;
    const { ws, plan } = await arranged();
    if (isRepository(plan)) ws.git('switch', '-q', '-c', 'elsewhere');
    else ws.backend.put([memory('brg-m', 1, 'Added meanwhile.', 20, { active: true })]);
    await expectStale(ws, plan);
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
    expect(everything(ws, plan)).toEqual(before);
    expect(outcomes(ws, plan)).toEqual(['failed']);
  });

  it('is all or nothing when any one step fails', async () => {
    let last = await arranged();
    for (let failing = 0; failing <= last.plan.steps.length; failing++) {
      if (failing > 0) last = await again(last);
      const { ws, plan, before } = last;
      const onProgress = (done) => {
        if (done === failing) throw new Error('ENOSPC: no space left on device');
      };
      await expect(confirm({ ...ws.ctx, onProgress }, plan.id)).rejects.toMatchObject({ code: 'write-failed' });
      expect(everything(ws, plan)).toEqual(before);
      expect(outcomes(ws, plan)).toEqual(['failed']);
      expect(interruptedIn(ws.ctx, ws.project.id)).toBeNull();
    }
  });

  it.each(['finish', 'back'])('recovers with "%s" from a kill after any step', async (direction) => {
    let last = await arranged();
    for (let done = 0; done <= last.plan.steps.length; done++) {
      if (done > 0) last = await (direction === 'back' ? again(last) : arranged());
      const { ws, plan, expected, before } = last;
      const versions = await versionsOf(ws, plan);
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
        expect(everything(ws, plan)).toEqual(before);
        expect(await versionsOf(ws, plan)).toEqual(versions);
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
    const work = () => [userFiles(ws), isFilesOnly(plan) || ws.status()];
    const before = work();
    await ws.confirm(plan);
    const [versions, entries] = [await versionsOf(ws, plan), ws.entries().length];
    if (!plan.undoable) return expect(ws.planUndo(plan.id)).rejects.toMatchObject({ code: 'not-undoable' });
    await ws.undo(plan.id);
    expect(work()).toEqual(before);
    expect(await versionsOf(ws, plan)).toEqual(expect.arrayContaining(versions));
    expect(ws.entries()).toHaveLength(entries + 1);
    await expect(ws.planUndo(plan.id)).rejects.toMatchObject({ code: 'already-undone' });
  });
});
