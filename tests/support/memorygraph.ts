import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';

// MemoryGraph's records and its two SQLite layouts, as another program would write them.

export const day = (number, clock = '09:00:00') => `2026-04-${String(number).padStart(2, '0')}T${clock}Z`;

/** One version of a rule of the agent `auditor`, stored on that day of April 2026. */
export function memory(group, version, rule, on, fields = {}) {
  const content = {
    schema_version: '1.0.0',
    category: 'analysis',
    rule,
    priority: 50,
    source: 'correction',
    version,
    active: false,
    agent_scope: 'auditor',
    rule_group_id: group,
    created_at: day(1),
    modified_at: day(on),
    modified_by: 'correction',
    ...fields,
  };
  return {
    id: `${group}-${version}`,
    type: 'general',
    title: `behavior_rule:${content.agent_scope}:${content.category}:rule:v${version}`,
    content: JSON.stringify(content),
    summary: 'Kept as it is',
    tags: ['behavior-rule', content.agent_scope, content.category],
    importance: 0.9,
    created_at: day(28),
  };
}

export const NOTE = {
  id: 'note',
  type: 'solution',
  title: 'A note',
  content: 'About each behavior-rule.',
  tags: ['auditor'],
  created_at: day(2),
};

export const exportOf = (memories, links = []) =>
  JSON.stringify({
    format_version: '2.0',
    memories,
    relationships: links.map(([from, to]) => ({ from_memory_id: from, to_memory_id: to, type: 'REPLACES' })),
  });

const SCHEMAS = {
  nodes: `CREATE TABLE nodes (id TEXT PRIMARY KEY, label TEXT NOT NULL, properties TEXT NOT NULL,
      created_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP, updated_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
    CREATE TABLE IF NOT EXISTS relationships (id TEXT PRIMARY KEY, from_id TEXT NOT NULL REFERENCES nodes(id) ON DELETE CASCADE,
      to_id TEXT NOT NULL REFERENCES nodes(id) ON DELETE CASCADE, rel_type TEXT NOT NULL, properties TEXT NOT NULL,
      created_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP, valid_from TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
      valid_until TIMESTAMP, recorded_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, invalidated_by TEXT);
    CREATE INDEX idx_nodes_label ON nodes(label);
    CREATE VIRTUAL TABLE nodes_fts USING fts5(id, title, content, summary, content='nodes', content_rowid='rowid')`,
  memories: `PRAGMA journal_mode = WAL;
    CREATE TABLE memories (id TEXT PRIMARY KEY, type TEXT NOT NULL, title TEXT NOT NULL, content TEXT NOT NULL, summary TEXT,
      tags TEXT NOT NULL DEFAULT '[]', importance REAL NOT NULL DEFAULT 0.5, confidence REAL NOT NULL DEFAULT 0.8,
      effectiveness REAL, usage_count INTEGER NOT NULL DEFAULT 0, created_at TEXT NOT NULL, updated_at TEXT NOT NULL,
      last_accessed TEXT, version INTEGER NOT NULL DEFAULT 1, updated_by TEXT, context TEXT);
    CREATE TABLE IF NOT EXISTS relationships (id TEXT PRIMARY KEY, from_id TEXT NOT NULL REFERENCES memories(id) ON DELETE CASCADE,
      to_id TEXT NOT NULL REFERENCES memories(id) ON DELETE CASCADE, rel_type TEXT NOT NULL, strength REAL NOT NULL DEFAULT 0.5,
      confidence REAL NOT NULL DEFAULT 0.8, context TEXT, evidence_count INTEGER NOT NULL DEFAULT 1, success_rate REAL,
      created_at TEXT NOT NULL, last_validated TEXT NOT NULL, validation_count INTEGER NOT NULL DEFAULT 0,
      counter_evidence_count INTEGER NOT NULL DEFAULT 0, valid_from TEXT NOT NULL, valid_until TEXT,
      recorded_at TEXT NOT NULL, invalidated_by TEXT)`,
};

/** `layout` is `nodes` for MemoryGraph 0.12, and `memories` for 0.13. */
export function memoryFile(file, layout) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const db = new DatabaseSync(file, { timeout: 5000 });
  db.exec(`PRAGMA synchronous = OFF; ${SCHEMAS[layout]}`);
  const rows = (query) => db.prepare(query).all();
  return {
    db,
    rows,
    put(memories, links = []) {
      const run = (query, ...values) => db.prepare(query).run(...values);
      for (const each of memories) {
        const { id, type, title, content, summary = null, tags, importance = 0.5, created_at } = each;
        if (layout === 'nodes')
          run(
            `INSERT INTO nodes (id, label, properties) VALUES (?, 'Memory', ?) ON CONFLICT DO UPDATE SET properties = excluded.properties`,
            id,
            JSON.stringify(each),
          );
        else
          run(
            `INSERT INTO memories (id, type, title, content, summary, tags, importance, created_at, updated_at)
              VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET content = excluded.content`,
            ...[id, type, title, content, summary, JSON.stringify(tags), importance, created_at, created_at],
          );
      }
      const [columns, values] =
        layout === 'nodes'
          ? ['properties', `'{}'`]
          : ['created_at, last_validated, valid_from, recorded_at', `'', '', '', ''`];
      for (const [from, to] of links)
        run(
          `INSERT INTO relationships (id, from_id, to_id, rel_type, ${columns}) VALUES (?, ?, ?, 'REPLACES', ${values})`,
          from + to,
          from,
          to,
        );
    },
    all: () =>
      layout === 'nodes'
        ? rows('SELECT properties FROM nodes').map((row) => JSON.parse(row.properties))
        : rows('SELECT * FROM memories').map((row) => ({ ...row, tags: JSON.parse(row.tags) })),
  };
}
