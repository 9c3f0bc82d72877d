import fs from 'node:fs';
import os from 'node:os';
import { expect, it } from 'vitest';
import { checkChains } from '@/lib/audit/chains';
import { verifyChain } from '@/lib/audit/verify';
import { confirm } from '@/lib/operations/confirm';
import { fill } from '../support/audit';
import { sha } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const FILE = 'skills/a/SKILL.md';

async function withEntries(count) {
  const ws = await workspace({ git: false });
  const add = async (reason) => {
    ws.write({ [FILE]: `${reason} text` });
    await ws.snapshot('a', reason);
  };
  for (let at = 1; at <= count; at++) await add(`reason ${at}`);
  return {
    ws,
    add,
    problem: () => verifyChain(ws.ctx, ws.project.id).problem,
    rows: () => ws.ctx.db.connection.prepare('SELECT * FROM audit_entries ORDER BY seq').all(),
  };
}

it('records v3 → v1 → v3 so that what was live can be read off', async () => {
  const ws = await workspace({ git: false });
  ws.compass('a', ['one', 'two', 'three']);
  ws.write({ [FILE]: 'three' });
  await ws.rollback('a', '1.0.0', 'worse');
  await ws.rollback('a', '1.0.0-evo.2');
  const [second, first] = ws.entries();
  expect(first).toMatchObject({
    action: 'skill.rollback',
    subject: { name: 'a', path: 'skills/a' },
    from: '1.0.0-evo.2',
    to: '1.0.0',
    reason: 'worse',
    outcome: 'done',
  });
  expect(second).toMatchObject({
    from: '1.0.0',
    to: '1.0.0-evo.2',
    reason: null,
    hashes: { before: first.hashes.after, after: first.hashes.before },
  });
});

it('keeps the actor and channel as they were, and never blank', async () => {
  const { ws, add } = await withEntries(1);
  ws.write({ '../home/.gitconfig': '[user]\n\tname = Renamed\n', [FILE]: 'second' });
  await confirm({ ...ws.ctx, channel: 'browser' }, (await ws.planSnapshot('a')).id);
  ws.write({ '../home/.gitconfig': '[user]\n\tname = " "\n' });
  await add('third');
  expect(ws.entries().map(({ actor, channel }) => [actor.name, actor.source, channel])).toEqual([
    [os.userInfo().username, 'os', 'cli'],
    ['Renamed', 'git', 'browser'],
    ['Test User', 'git', 'cli'],
  ]);
});

it('hashes a record that holds no absolute path and no content, and verifies without the details', async () => {
  const { ws, rows } = await withEntries(2);
  const [first, second] = rows();
  expect(second.hash).toBe(sha(`${first.hash}\n${second.record}`));
  expect(JSON.parse(second.record)).toMatchObject({ v: 1, seq: 2, details: sha(second.details) });
  expect(second.record).not.toMatch(new RegExp(`${ws.base}|reason 2 text`));
  expect(JSON.parse(first.details).salt).not.toBe(JSON.parse(second.details).salt);
});

it.each([
  [
    'the last two of five are removed',
    'DELETE FROM audit_entries WHERE seq > 3',
    { code: 'audit-shortened', params: { found: 3, expected: 5 } },
  ],
  ['all are removed', 'DELETE FROM audit_entries', { code: 'audit-shortened', params: { found: 0 } }],
  [
    'one in the middle is removed',
    'DELETE FROM audit_entries WHERE seq = 2',
    { code: 'audit-gap', params: { from: 2, count: 1 } },
  ],
  [
    'a reason is edited',
    "UPDATE audit_entries SET record = replace(record, 'reason 3', 'other')",
    { code: 'audit-altered', params: { seq: 3 } },
  ],
  [
    'details are edited',
    "UPDATE audit_entries SET details = '{}' WHERE seq = 4",
    { code: 'audit-altered', params: { seq: 4 } },
  ],
  [
    'an entry is mangled',
    "UPDATE audit_entries SET record = 'junk' WHERE seq = 1",
    { code: 'audit-altered', params: { seq: 1 } },
  ],
])('detects that %s, and a later entry does not hide it', async (_, tampering, expected) => {
  const { ws, add, problem } = await withEntries(5);
  expect(problem()).toBeNull();
  ws.sql(tampering);
  expect(problem()).toMatchObject(expected);
  await add('later');
  expect(problem()).not.toBeNull();
  expect(ws.entries()[0].reason).toBe('later');
});

it('detects an edit with every later hash recomputed', async () => {
  const { ws, add, problem, rows } = await withEntries(3);
  let hash = '';
  for (const row of rows()) {
    const record = row.record.replace('reason 1', 'other');
    hash = sha(`${hash}\n${record}`);
    ws.ctx.db.connection
      .prepare('UPDATE audit_entries SET record = ?, hash = ? WHERE seq = ?')
      .run(record, hash, row.seq);
  }
  expect(problem().code).toBe('audit-rewritten');
  await add('later');
  expect(problem()).not.toBeNull();
});

it('detects a missing anchor, and a database that was deleted whole', async () => {
  const { ws, problem } = await withEntries(2);
  ws.move('../home/.backstep/anchors', '../anchors');
  expect(problem().code).toBe('audit-unanchored');
  ws.write({ '../home/.backstep': null });
  ws.move('../anchors', '../home/.backstep/anchors');
  const verified = await ws.cli('audit', 'verify', '--json');
  expect([verified.status, verified.json().error.code]).toEqual([1, 'database-lost']);
});

it('accepts an anchor that a crash left one entry behind', async () => {
  const { ws, add, problem } = await withEntries(1);
  const anchor = `${ws.ctx.dataDir}/anchors/${ws.project.id}`;
  const earlier = fs.readFileSync(anchor);
  await add('second');
  fs.writeFileSync(anchor, earlier);
  await add('third');
  expect(problem()).toBeNull();
});

it('makes one valid chain of twenty appends from as many processes, on a new database', async () => {
  const ws = await workspace({ git: false });
  const names = Array.from({ length: 20 }, (_, at) => `s${at}`);
  ws.write({
    '../home/.backstep': null,
    '.skill-compass/.gitignore': '*\n',
    ...Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, name])),
  });
  const runs = await Promise.all(names.map((name) => ws.cli('skill', 'snapshot', name, '--ci')));
  expect(runs.map((run) => run.json().error)).toEqual(names.map(() => undefined));
  expect((await ws.cli('audit', 'verify', '--json')).json()).toMatchObject({
    valid: true,
    chains: [{ entries: 20 }, { entries: 0 }],
  });
});

it('keeps a break on record after it is repaired, and marks the entries after one', async () => {
  const { ws } = await withEntries(3);
  const breaks = async () => codes((await checkChains(ws.ctx, [ws.project.id]))[0].breaks);
  ws.sql("UPDATE audit_entries SET record = replace(record, 'reason 2', 'other')");
  expect(await breaks()).toEqual(['audit-altered']);
  expect(ws.entries().map(({ mark }) => mark)).toEqual(['broken', 'broken', null]);
  ws.sql("UPDATE audit_entries SET record = replace(record, 'other', 'reason 2')");
  expect(await breaks()).toEqual(['audit-altered']);
  expect(verifyChain(ws.ctx, ws.project.id).valid).toBe(false);
});

it('checks only the end of a long chain, until an hour has passed', async () => {
  const ws = await workspace({ git: false });
  await fill(ws, 2100);
  const breaks = async (ctx) => codes((await checkChains(ctx, [ws.project.id]))[0].breaks);
  expect(await breaks(ws.ctx)).toEqual([]);
  ws.sql("UPDATE audit_entries SET hash = 'x' WHERE seq = 7");
  expect(await breaks(ws.ctx)).toEqual([]);
  ws.sql('DELETE FROM audit_entries WHERE seq = 2100');
  expect(await breaks(ws.ctx)).toEqual(['audit-shortened']);
  expect(await breaks({ ...ws.ctx, now: () => Date.now() + 3_700_000 })).toEqual(['audit-shortened', 'audit-altered']);
});
