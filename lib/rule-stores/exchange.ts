import { isUtf8 } from 'node:buffer';
import { isRecord } from '../collections';
import { BackstepError, causeOf } from '../errors';
import { parseJson } from '../files/json';
import {
  type Graph,
  isRuleMemory,
  LINK_DEFAULTS,
  LINK_TYPE,
  LINK_TYPES_READ,
  MEMORY_DEFAULTS,
  memoryTime,
  scalarText,
  toMemory,
} from './graph';

// MemoryGraph's export format 2.0.

/** The rules in an export, and the links between them. `name` is for errors. */
export function readExport(bytes: Buffer, name: string): Graph {
  let data: unknown;
  try {
    if (!isUtf8(bytes)) throw new TypeError('not UTF-8');
    data = parseJson(bytes.toString());
  } catch (error) {
    throw new BackstepError('rule-export-unreadable', { name, cause: causeOf(error) });
  }
  if (
    !isRecord(data) ||
    !Array.isArray(data.memories) ||
    !/^[12]\b/.test(scalarText(data.format_version ?? data.export_version))
  )
    throw new BackstepError('rule-export-foreign', { name });
  const memories = data.memories
    .filter(isRecord)
    .map((fields) => toMemory(scalarText(fields.id), fields))
    .filter(isRuleMemory);
  const ids = new Set(memories.map((memory) => memory.id));
  if (ids.has('') || ids.size < memories.length) throw new BackstepError('rule-export-ids', { name });
  const links = (Array.isArray(data.relationships) ? data.relationships : [])
    .filter(isRecord)
    .filter(({ type }) => LINK_TYPES_READ.includes(scalarText(type)))
    .map((link) => ({ from: scalarText(link.from_memory_id), to: scalarText(link.to_memory_id) }));
  return { memories, links: links.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** In ASCII, because Python reads the file in the encoding of its locale. */
export function writeExport({ memories, links }: Graph, time: number): string {
  const data = {
    format_version: '2.0',
    export_version: '1.0',
    export_date: memoryTime(time),
    backend_type: 'backstep',
    memory_count: memories.length,
    relationship_count: links.length,
    memories: memories.map((memory) => ({ ...MEMORY_DEFAULTS, summary: null, ...memory })),
    relationships: links.map(({ from, to }) => ({
      from_memory_id: from,
      to_memory_id: to,
      type: LINK_TYPE,
      properties: LINK_DEFAULTS,
    })),
  };
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(data, null, 2).replace(/[\u007f-\uffff]/g, escaped)}\n`;
}
