import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { listRules } from '@/lib/rules/list';
import { day, memory, memoryFile } from '../support/memorygraph';
import { warnings } from '../support/repository';
import { BEHAVIOR, HISTORY, PROSE, ruleWorkspace, setEnv } from '../support/rules';
import { CLI, codes } from '../support/workspace';

describe.each(['nodes', 'memories'])('MemoryGraph’s file with the table %s', (layout) => {
  it('keeps its schema and journal mode, and gets a REPLACES link', async () => {
    const ws = await ruleWorkspace(layout);
    const shape = () => [ws.backend.rows('SELECT * FROM sqlite_master'), ws.backend.rows('PRAGMA journal_mode')];
    const before = shape();
    const plan = await ws.rule('rollback', { version: '2' });
    expect(shape()).toEqual(before);
    expect(ws.backend.rows(`SELECT from_id, rel_type FROM relationships WHERE to_id = 'brg-a-3'`)).toEqual([
      { from_id: plan.details.rows[0].after.id, rel_type: 'REPLACES' },
    ]);
  });

  it('is written in one transaction', async () => {
    const ws = await ruleWorkspace(layout);
    const before = ws.backend.all();
    ws.backend.db.exec(
      `CREATE TRIGGER refuse BEFORE INSERT ON relationships BEGIN SELECT RAISE(ABORT, 'no links'); END`,
    );
    await expect(ws.rule('rollback-all', { at: day(10) })).rejects.toMatchObject({
      code: 'rule-file-unusable',
      params: { cause: expect.stringContaining('no links') },
    });
    expect([ws.backend.all(), ws.read(BEHAVIOR), interruptedIn(ws.ctx, ws.project.id)]).toEqual([before, PROSE, null]);
  });

  it('is read and written when the other version has opened it too', async () => {
    const ws = await ruleWorkspace(layout);
    const other = memoryFile(ws.ctx.memoryGraph.sqliteFile, layout === 'nodes' ? 'memories' : 'nodes');
    await ws.rule('rollback', { version: '2' });
    expect([ws.active(), other.all(), (await ws.rules()).problems]).toEqual([
      ['Cite the order number.', 'Flag differences over 2%.'],
      [],
      [],
    ]);
    other.put([memory('brg-o', 1, 'In the other table.', 1)]);
    expect(codes((await ws.rules()).problems)).toEqual(['rule-file-two-layouts']);
  });
});

describe('choosing the store', () => {
  it('finds the file at MEMORY_SQLITE_PATH, and remembers it from the first change', async () => {
    const ws = await ruleWorkspace('built-in', []);
    const file = path.join(ws.home, 'a ?#% b/graph.db');
    memoryFile(file, 'nodes').put(HISTORY);
    setEnv(ws, { MEMORY_SQLITE_PATH: '~/a ?#% b/graph.db' });
    await ws.rule('remove', { group: 'brg-c' });
    setEnv(ws, { MEMORY_SQLITE_PATH: '' });
    expect(await ws.rules()).toMatchObject({ store: { kind: 'sqlite', file }, rules: { length: 3 } });

    ws.write({ [file]: null });
    expect(await ws.rules()).toMatchObject({
      failure: { code: 'rule-file-missing' },
      available: ['built-in', 'sqlite'],
    });
    expect(warnings(await ws.rule('add', { text: 'Afresh.', store: 'built-in' }))).toContain('rule-store-moves');
    expect([(await ws.rules()).store.kind, ws.exists(file)]).toEqual(['built-in', false]);
  });

  it.each([true, false])('undoes and redoes a move to another store (bound before: %s)', async (bound) => {
    const ws = await ruleWorkspace('nodes');
    const kind = async () => (await ws.rules()).store.kind;
    if (bound) await ws.rule('remove', { group: 'brg-c' });
    const file = ws.read(BEHAVIOR);
    await ws.rule('add', { text: 'Afresh.', store: 'built-in' });
    const undo = await ws.undo();
    expect([await kind(), ws.read(BEHAVIOR)]).toEqual(['sqlite', file]);
    await ws.undo(undo.id);
    expect(await kind()).toBe('built-in');
  });

  it('stays in the new store while a later change there stands', async () => {
    const ws = await ruleWorkspace('nodes');
    const move = await ws.rule('add', { text: 'Afresh.', store: 'built-in' });
    await ws.rule('add', { text: 'Later.' });
    await ws.undo(move.id);
    expect((await ws.rules()).store.kind).toBe('built-in');
  });

  it('stays with the built-in store when MemoryGraph appears later', async () => {
    const ws = await ruleWorkspace('built-in');
    await ws.rule('remove', { group: 'brg-c' });
    memoryFile(ws.ctx.memoryGraph.sqliteFile, 'nodes');
    expect(await ws.rules()).toMatchObject({ store: { kind: 'built-in' }, available: ['built-in', 'sqlite'] });
  });

  it.each([
    ['text that is no database at all, and long enough to have a header'.repeat(9), 'rule-file-unusable'],
    ['', 'rule-file-foreign'],
  ])('names what is wrong with a file that is not MemoryGraph’s', async (content, code) => {
    const ws = await ruleWorkspace('built-in', []);
    ws.write({ [ws.ctx.memoryGraph.sqliteFile]: content });
    expect((await ws.rules()).failure.code).toBe(code);
    await expect(ws.planRule('add', { text: 'x' })).rejects.toMatchObject({ code });
    expect(ws.read(ws.ctx.memoryGraph.sqliteFile)).toBe(content);
  });

  it('says so when MemoryGraph has a back end that only its command reaches', async () => {
    const ws = await ruleWorkspace('built-in', []);
    ws.write({ [`${ws.home}/.memorygraph/falkordblite.db`]: 'REDIS' });
    expect((await ws.rules()).unreachable.code).toBe('rule-store-unreachable');
    expect(await ws.cli('rule', 'history', 'auditor')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('FalkorDBLite'),
    });
    await expect(ws.planRule('rollback', { version: '1' })).rejects.toMatchObject({ code: 'rule-store-unreachable' });
    expect(warnings(await ws.planRule('add', { text: 'x' }))).toContain('rule-store-unreachable');
    expect((await listRules(ws.ctx, ws.project, { store: 'built-in' })).unreachable).toBeNull();
  });
});

describe('the memorygraph command', () => {
  it('is believed only once the change has been read back', async () => {
    const ws = await ruleWorkspace('command');
    const before = ws.records();
    ws.backend.change({ fault: 'skips' });
    await expect(ws.rule('rollback', { version: '2' })).rejects.toMatchObject({ code: 'not-verified' });
    expect([ws.records(), ws.read(BEHAVIOR), ws.entries()[0].outcome]).toEqual([before, PROSE, 'failed']);
  });

  it('fails with the command’s own last word, and leaves nothing behind', async () => {
    const ws = await ruleWorkspace('command');
    ws.backend.change({ fault: 'import fails' });
    const failure = { code: 'rule-command-failed', params: { cause: 'the back end is down' } };
    await expect(ws.rule('rollback', { version: '2' })).rejects.toMatchObject(failure);
    expect(interruptedIn(ws.ctx, ws.project.id)).toBeNull();
    ws.backend.change({ fault: 'export fails' });
    await expect(ws.planRule('rollback', { version: '2' })).rejects.toMatchObject(failure);
    expect(Object.keys(ws.state(ws.ctx.dataDir)).filter((name) => name.startsWith('memorygraph'))).toEqual([]);
  });

  it.each(['finish', 'back'])('recovers with "%s" from a kill halfway through an import', async (direction) => {
    const ws = await ruleWorkspace('command');
    ws.backend.change({ fault: 'is killed' });
    const args = [CLI, 'rule', 'rollback', 'auditor', '2', '--yes'];
    expect(spawnSync(process.execPath, args, { cwd: ws.root, env: ws.env }).signal).toBe('SIGKILL');
    expect(ws.active()).toHaveLength(3);
    await recover(ws.ctx, ws.project, direction);
    const [newest] = await ws.versions('brg-a');
    expect(newest).toMatchObject(
      direction === 'finish' ? { version: 4, supersedes: [3] } : { version: 3, active: true },
    );
    expect(ws.active()).toHaveLength(2);
  });

  it('is run with no shell, and is missed by a project that is bound to it', async () => {
    const ws = await ruleWorkspace('command');
    await ws.rule('remove', { group: 'brg-c' });
    const failureWith = async (command) => {
      setEnv(ws, { BACKSTEP_MEMORYGRAPH_COMMAND: command });
      return (await ws.rules()).failure;
    };
    expect(await failureWith('true; true')).toMatchObject({
      code: 'rule-command-failed',
      params: { cause: expect.stringContaining('ENOENT') },
    });
    expect((await failureWith('["true", 1]')).code).toBe('rule-command-invalid');
    expect((await failureWith('')).code).toBe('rule-command-unset');
  });
});
