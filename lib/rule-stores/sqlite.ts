import {
  type Connection,
  connect,
  dataVersion,
  type Layout,
  layoutsOf,
  selectCandidates,
  selectLinks,
  writeBatch,
} from '@/db/memorygraph';
import { transaction } from '@/db/open';
import { isRecord } from '../collections';
import { BackstepError, causeOf, notice } from '../errors';
import { sha256 } from '../files/hash';
import { realPathOf, statOf } from '../files/read';
import { type Graph, isRuleMemory, memoryTime, toMemory } from './graph';
import type { RuleStore } from './store';

interface Content {
  layout: Layout;
  graph: Graph;
  /** Of the texts that it was parsed from. */
  digest: string;
}

/** Finding the rules means reading every memory. The connection stays open, so that SQLite can say when to do so again. */
let reader: { stamp: string; connection: Connection; version?: unknown; content?: Content } | undefined;

function contentOf(file: string): Content {
  const stat = statOf(realPathOf(file) ?? file);
  if (!stat?.isFile()) throw new BackstepError('rule-file-missing', { path: file });
  const stamp = `${file}:${stat.ino}:${stat.size}:${stat.mtimeMs}`;
  if (reader?.stamp !== stamp) {
    const connection = connect(file, 'ro');
    reader?.connection.close();
    reader = { stamp, connection, content: reader?.content };
  }
  const version = dataVersion(reader.connection, file);
  if (!reader.content || reader.version !== version) reader.content = scan(reader.connection, file, reader.content);
  reader.version = version;
  return reader.content;
}

/** Most of MemoryGraph's writes touch no rule, and `last` then stands. Of two layouts, the one with more rules is used. */
function scan(connection: Connection, file: string, last: Content | undefined): Content {
  const tables = layoutsOf(connection).map((layout) => ({ layout, json: selectCandidates(connection, layout) }));
  const links = tables.length > 0 ? selectLinks(connection) : '[]';
  const digest = [sha256(links), ...tables.map(({ layout, json }) => layout + sha256(json))].join();
  if (last?.digest === digest) return last;
  const found = tables.map(({ layout, json }) => ({
    layout,
    memories: (JSON.parse(json) as [string, unknown][])
      .map(([id, fields]) => toMemory(id, isRecord(fields) ? fields : {}))
      .filter(isRuleMemory),
  }));
  const [used, other] = found.sort((a, b) => b.memories.length - a.memories.length);
  if (!used) throw new BackstepError('rule-file-foreign', { path: file });
  const problems = other?.memories.length
    ? [notice('rule-file-two-layouts', { count: other.memories.length, table: other.layout })]
    : [];
  return { layout: used.layout, graph: { memories: used.memories, links: JSON.parse(links), problems }, digest };
}

/** Rules among the other memories of MemoryGraph's SQLite file. */
export function sqliteStore(file: string): RuleStore {
  const naming = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof BackstepError
        ? error
        : new BackstepError('rule-file-unusable', { path: file, cause: causeOf(error) });
    }
  };
  const known = (): Graph => naming(() => contentOf(file).graph);
  return {
    known,
    read: async () => known(),
    write: async (ctx, decide) =>
      naming(() => {
        using connection = connect(file, 'rw');
        transaction({ connection }, () => {
          const { layout, graph } = contentOf(file);
          writeBatch(connection, layout, decide(graph), memoryTime(ctx.now()));
        });
      }),
  };
}
