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
  return { theirs, known: sqliteStore(file).known };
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

it.each([
  ['nodes', 'properties'],
  ['memories', 'content'],
])('reads MemoryGraph’s table %s where its text is not UTF-8', (table, column) => {
  const { theirs, known } = graph(table);
  theirs.db.exec(`UPDATE ${table} SET ${column} = replace(${column}, 'caf_', CAST(x'636166e9' AS TEXT))`);
  expect(known().memories[0].content).toContain('Say caf\uFFFD.');
});
