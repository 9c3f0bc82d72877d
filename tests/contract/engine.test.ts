import fs from 'node:fs';
import { expect, it } from 'vitest';
import { openDatabase } from '@/db/open';
import { confirm } from '@/lib/operations/confirm';
import { ifUnlocked } from '@/lib/operations/lock';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { chainHolds, linesOf } from '../support/compass-log';
import { CHECKOUT, skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const LOG = '.skill-compass/cc/a/audit.jsonl';

async function threeFiles() {
  const ws = await workspace();
  const files = (word) => ({
    'skills/a/SKILL.md': skillText('a', word),
    'skills/a/x/1.md': word,
    'skills/a/y/2.md': word,
  });
  const old = ws.commit({ ...files('old'), 'skills/b/SKILL.md': skillText('b', 'B') });
  ws.commit(files('new'));
  const plan = await ws.planRollback('a', old);
  return { ws, plan, old, stepOf: (file) => plan.steps.findIndex((step) => step.path === file) };
}

it('writes all or none when one of three writes really fails', async () => {
  const { ws, plan } = await threeFiles();
  const before = ws.state('.', { skip: ['.git', '.backstep-write.tmp'] });
  // Not even root can write a file where a folder is.
  const onProgress = (done) => done === 0 && fs.mkdirSync(ws.at('skills/a/y/.backstep-write.tmp'));
  await expect(confirm({ ...ws.ctx, onProgress }, plan.id)).rejects.toMatchObject({ code: 'write-failed' });
  expect(ws.state('.', { skip: ['.git', '.backstep-write.tmp'] })).toEqual(before);
});

it('leaves an edit made in the middle of an operation, and takes the rest back', async () => {
  const { ws, plan } = await threeFiles();
  const onProgress = (done) => done === 1 && ws.write({ 'skills/a/y/2.md': 'theirs' });
  await expect(confirm({ ...ws.ctx, onProgress }, plan.id)).rejects.toMatchObject({ code: 'stale' });
  expect([ws.read('skills/a/x/1.md'), ws.read('skills/a/y/2.md')]).toEqual(['new', 'theirs']);
  expect(ws.exists('.skill-compass')).toBe(false);
});

it('holds up other changes to the project while one is interrupted', async () => {
  const { ws, plan } = await threeFiles();
  const earlier = await ws.planSnapshot('b');
  ws.crash(plan.id, 2);
  await expect(ws.confirm(earlier)).rejects.toMatchObject({ code: 'interrupted' });
  expect(codes((await ws.planSnapshot('b')).checks)).toContain('interrupted');
  await recover(ws.ctx, ws.project, 'finish');
  await ws.snapshot('b');
  await expect(recover(ws.ctx, ws.project, 'back')).rejects.toMatchObject({ code: 'nothing-to-recover' });
});

it.each(['finish', 'back'])('saves what someone changed after a crash before "%s" touches it', async (direction) => {
  const { ws, plan, stepOf } = await threeFiles();
  ws.crash(plan.id, stepOf('skills/a/x/1.md') + 1);
  ws.write({ 'skills/a/x/1.md': 'theirs', 'skills/a/y/.backstep-write.tmp': 'half a write' });
  const { rescued } = await recover(ws.ctx, ws.project, direction);
  expect(ws.read('skills/a/x/1.md')).toBe(direction === 'finish' ? 'old' : 'new');
  expect(ws.exists('skills/a/y/.backstep-write.tmp')).toBe(false);
  expect(rescued.map(({ copy }) => ws.read(copy))).toEqual(['theirs']);
  await ws.rollback('a', (await ws.timeline('a')).versions.find((version) => version.origin === 'rescue').id);
  expect(ws.read('skills/a/x/1.md')).toBe('theirs');
});

it('retracts a log line by another, once someone has written after it', async () => {
  const { ws, plan } = await threeFiles();
  ws.crash(plan.id, plan.steps.length);
  fs.appendFileSync(ws.at(LOG), '{"type":"eval"}\n');
  await recover(ws.ctx, ws.project, 'back');
  const lines = linesOf(ws.read(LOG));
  expect(lines.map((line) => line.type)).toEqual(['rollback', 'eval', 'undo']);
  expect(chainHolds([lines[0], lines[2]])).toBe(true);
});

it('does not take an operation that is under way for an interrupted one', async () => {
  const { ws, plan } = await threeFiles();
  const seen = [];
  await confirm(
    {
      ...ws.ctx,
      onProgress: () =>
        seen.push(
          interruptedIn(ws.ctx, ws.project.id),
          ifUnlocked(ws.ctx, () => 'entered'),
        ),
    },
    plan.id,
  );
  expect(new Set(seen)).toEqual(new Set([null]));
});

it('is not made stale by a line that another program adds to the log', async () => {
  const { ws, plan } = await threeFiles();
  ws.write({ [LOG]: '{"type":"eval"}\n' });
  await ws.confirm(plan);
  expect(linesOf(ws.read(LOG)).map((line) => line.type)).toEqual(['eval', 'rollback']);
});

it('walks further back with each bare undo, and can redo', async () => {
  const ws = await workspace();
  const [one, two] = ['one', 'two', 'three'].map((word) => ws.commit({ 'skills/a/SKILL.md': word }));
  await ws.rollback('a', two);
  await ws.rollback('a', one);
  await ws.undo();
  expect(ws.read('skills/a/SKILL.md')).toBe('two');
  const last = await ws.undo();
  expect(ws.read('skills/a/SKILL.md')).toBe('three');
  await expect(ws.planUndo()).rejects.toMatchObject({ code: 'nothing-to-undo' });
  expect((await ws.undo(last.id.slice(0, 8))).action).toBe('redo');
  expect(ws.read('skills/a/SKILL.md')).toBe('two');
  await ws.undo();
  expect(ws.read('skills/a/SKILL.md')).toBe('three');
});

it('refuses a reason past the limit, before anything happens', async () => {
  const { ws, plan } = await threeFiles();
  await expect(ws.confirm(plan, 'x'.repeat(2001))).rejects.toMatchObject({ code: 'reason-too-long' });
  await ws.confirm(plan, '𠮷'.repeat(2000));
  expect(ws.entries()).toHaveLength(1);
});

it('never writes content that is damaged in its own store', async () => {
  const { ws, plan } = await threeFiles();
  const before = ws.state();
  ws.sql("UPDATE contents SET bytes = x'00' WHERE bytes = cast('old' AS blob)");
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'content-damaged' });
  expect(ws.state()).toEqual(before);
});

it('reports a damaged or newer database and leaves it alone', async () => {
  const ws = await workspace();
  const open = (file) => () => openDatabase(ws.at(file), `${CHECKOUT}/db/migrations`);
  ws.write({ 'damaged.db': 'This is no database. '.repeat(100) });
  expect(open('damaged.db')).toThrow('database-unusable');
  expect(ws.read('damaged.db')).toBe('This is no database. '.repeat(100));
  open('newer.db')().connection.exec('PRAGMA user_version = 9999');
  expect(open('newer.db')).toThrow('database-newer');
});
