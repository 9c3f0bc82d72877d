import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { expect, it } from 'vitest';
import { transaction } from '@/db/open';
import { upsertCached } from '@/db/queries/cache';
import { sqliteStore } from '@/lib/rule-stores/sqlite';
import { memory, memoryFile } from '../support/memorygraph';
import { scratch } from '../support/scratch';
import { workspace } from '../support/workspace';

it('commits the writes that follow one which found the database locked', async () => {
  const { db, dataDir } = (await workspace()).ctx;
  const other = new DatabaseSync(`${dataDir}/backstep.db`);
  const write = (key) => upsertCached(db, { key, signature: 'test', value: '' });
  db.connection.exec('PRAGMA busy_timeout = 1');
  other.exec('BEGIN IMMEDIATE');
  expect(() => write('refused')).toThrow('database is locked');
  other.exec('ROLLBACK');
  const seen = () =>
    other
      .prepare(`SELECT key FROM cache WHERE signature = 'test' ORDER BY key`)
      .all()
      .map(({ key }) => key);
  write('alone');
  expect(seen()).toEqual(['alone']);
  transaction(db, () => write('together'));
  expect(seen()).toEqual(['alone', 'together']);
});

function graph(layout) {
  const file = scratch({ git: false }).at('memory.db');
  const theirs = memoryFile(file, layout);
  theirs.put([memory('brg-a', 1, 'Say caf_.', 1)]);
  return { file, theirs, known: sqliteStore(file).known };
}

it('does not lock MemoryGraph out after finding its file locked', () => {
  const { theirs, known } = graph('nodes');
  known();
  theirs.db.exec('BEGIN EXCLUSIVE');
  expect(known).toThrow('database is locked');
  theirs.db.exec('ROLLBACK');
  known();
  theirs.put([memory('brg-a', 2, 'Later.', 2)]);
  expect(known().memories).toHaveLength(2);
});

it('reads MemoryGraph’s file as it was before a write that was killed halfway', () => {
  const { file, known } = graph('nodes');
  // With so small a cache, SQLite writes to the file before it commits.
  const write = `PRAGMA cache_size = 1; BEGIN; UPDATE nodes SET properties = hex(randomblob(500000))`;
  const script = `new (require('node:sqlite').DatabaseSync)(process.argv[1]).exec('${write}'); process.kill(process.pid, 9)`;
  spawnSync(process.execPath, ['-e', script, file]);
  expect(fs.existsSync(`${file}-journal`)).toBe(true);
  expect(known().memories[0].content).toContain('Say caf_.');
});

it.each([
  ['nodes', 'properties'],
  ['memories', 'content'],
])('reads MemoryGraph’s table %s where its text is not UTF-8', (table, column) => {
  const { theirs, known } = graph(table);
  theirs.db.exec(`UPDATE ${table} SET ${column} = replace(${column}, 'caf_', CAST(x'636166e9' AS TEXT))`);
  expect(known().memories[0].content).toContain('Say caf\uFFFD.');
});
