import { randomUUID } from 'node:crypto';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import {
  type Batch,
  LINK_DEFAULTS,
  LINK_TYPE,
  LINK_TYPES_READ,
  MEMORY_DEFAULTS,
  RULE_TAG,
} from '@/lib/rule-stores/graph';

// MemoryGraph's own SQLite file. Version 0.12 keeps each memory as JSON in `nodes`, and 0.13 as a row of `memories`.

export type Connection = DatabaseSync;
export type Layout = 'nodes' | 'memories';

const BUSY_TIMEOUT_MS = 10_000;
/** SQLite's result code. */
const READONLY_ROLLBACK = 776;

/** Never creates the file, and leaves its journal mode as it is. */
export function connect(file: string, mode: 'ro' | 'rw'): Connection {
  return new DatabaseSync(`${pathToFileURL(file).href}?mode=${mode}`, { timeout: BUSY_TIMEOUT_MS });
}

function column(connection: Connection, query: string): unknown[] {
  return connection.prepare(query).all().flatMap(Object.values);
}

/** Differs once another connection has written. A write that was killed halfway is rolled back first, which takes a writer. */
export function dataVersion(reader: Connection, file: string): unknown {
  const through = (connection: Connection): unknown => column(connection, 'PRAGMA data_version')[0];
  try {
    return through(reader);
  } catch (error) {
    if ((error as { errcode?: number }).errcode !== READONLY_ROLLBACK) throw error;
    using writer = connect(file, 'rw');
    through(writer);
    return through(reader);
  }
}

/** A file that both versions have opened has both layouts. The first is the one that `relationships` refers to. */
export function layoutsOf(connection: Connection): Layout[] {
  const has = (table: string, name: string): boolean =>
    column(connection, `SELECT name FROM pragma_table_info('${table}')`).includes(name);
  const found: Layout[] = [
    ...(has('nodes', 'properties') ? (['nodes'] as const) : []),
    ...(has('memories', 'tags') ? (['memories'] as const) : []),
  ];
  if (!has('relationships', 'rel_type')) return [];
  return has('relationships', 'properties') ? found : found.toReversed();
}

// `_` matches any character, so this finds both the tag and the title.
const MENTIONS_RULES = `LIKE '%behavior_rule%'`;

// A row whose JSON is broken passes for a rule with no content, so that it is reported.
const SELECT: Record<Layout, string> = {
  nodes: `SELECT json_group_array(json_array(id, json(iif(json_valid(properties), properties, '{"tags":["${RULE_TAG}"]}'))))
    FROM nodes WHERE properties ${MENTIONS_RULES} AND +label = 'Memory'`,
  memories: `SELECT json_group_array(json_array(id, json_object('type', type, 'title', title, 'content', content,
      'summary', summary, 'tags', json(iif(json_valid(tags), tags, '["${RULE_TAG}"]')), 'importance', importance,
      'confidence', confidence, 'created_at', created_at, 'updated_at', updated_at)))
    FROM memories WHERE tags ${MENTIONS_RULES} OR title ${MENTIONS_RULES}`,
};

/** The memories that may be rules, as one JSON list of `[id, fields]`, which is several times faster than rows. */
export function selectCandidates(connection: Connection, layout: Layout): string {
  return String(column(connection, SELECT[layout])[0]);
}

/** A JSON list of links. */
export function selectLinks(connection: Connection): string {
  const query = `SELECT json_group_array(json_object('from', from_id, 'to', to_id)) FROM relationships
    WHERE rel_type IN ('${LINK_TYPES_READ.join("', '")}') AND +valid_until IS NULL`;
  return String(column(connection, query)[0]);
}

const WRITE: Record<Layout, Record<'add' | 'edit' | 'link', string>> = {
  nodes: {
    add: `INSERT INTO nodes (id, label, properties) VALUES (:id, 'Memory', json_object('id', :id, 'type', :type,
      'title', :title, 'content', :content, 'tags', json(:tags), 'importance', :importance, 'confidence', :confidence,
      'usage_count', 0, 'created_at', :now, 'updated_at', :now))`,
    edit: `UPDATE nodes SET properties = json_set(properties, '$.content', :content, '$.updated_at', :now),
      updated_at = CURRENT_TIMESTAMP WHERE id = :id`,
    link: `INSERT INTO relationships (id, from_id, to_id, rel_type, properties, valid_from, recorded_at)
      VALUES (:id, :from, :to, '${LINK_TYPE}', json_set('${JSON.stringify(LINK_DEFAULTS)}', '$.id', :id,
      '$.created_at', :now, '$.last_validated', :now, '$.valid_from', :now, '$.recorded_at', :now), :now, :now)`,
  },
  memories: {
    add: `INSERT INTO memories (id, type, title, content, tags, importance, confidence, created_at, updated_at)
      VALUES (:id, :type, :title, :content, :tags, :importance, :confidence, :now, :now)`,
    edit: 'UPDATE memories SET content = :content, updated_at = :now WHERE id = :id',
    link: `INSERT INTO relationships (id, from_id, to_id, rel_type, created_at, last_validated, valid_from, recorded_at)
      VALUES (:id, :from, :to, '${LINK_TYPE}', :now, :now, :now, :now)`,
  },
};

export function writeBatch(connection: Connection, layout: Layout, batch: Batch, now: string): void {
  const each = (query: string, rows: Record<string, SQLInputValue>[]): void => {
    if (rows.length === 0) return;
    const statement = connection.prepare(query);
    for (const row of rows) statement.run(row);
  };
  const { add, edit, link } = WRITE[layout];
  const withdrawn = batch.withdraw.map((id) => ({ id }));
  each(
    add,
    batch.add.map(({ id, title, content, tags }) => ({
      ...MEMORY_DEFAULTS,
      id,
      title,
      content,
      tags: JSON.stringify(tags),
      now,
    })),
  );
  each(
    edit,
    batch.edit.map(({ id, content }) => ({ id, content, now })),
  );
  if (layoutsOf(connection)[0] === layout)
    each(
      link,
      batch.links.map((ends) => ({ ...ends, id: randomUUID(), now })),
    );
  each('DELETE FROM relationships WHERE from_id = :id OR to_id = :id', withdrawn);
  each(`DELETE FROM ${layout} WHERE id = :id`, withdrawn);
}
