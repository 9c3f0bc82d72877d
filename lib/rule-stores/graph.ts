import type { Notice } from '../errors';

/** One memory, as MemoryGraph's export format has it. A rule's version is the JSON in `content`. */
export interface Memory {
  id: string;
  title: string;
  content: string;
  tags: string[];
  created_at: string;
  /** Whatever else its store holds for it. */
  [field: string]: unknown;
}

/** `from` supersedes `to`. */
export interface Link {
  from: string;
  to: string;
}

/** The rule memories of a store. Callers share it, so none may change it. */
export interface Graph {
  memories: Memory[];
  links: Link[];
  problems?: Notice[];
}

/** What a store is asked to write. */
export interface Batch {
  add: Memory[];
  /** Memories that are there, with another content. */
  edit: Memory[];
  links: Link[];
  /** Only ever what an operation that did not complete had added. */
  withdraw: string[];
}

export const RULE_TAG = 'behavior-rule';
export const RULE_TITLE = 'behavior_rule:';

/** MemoryGraph refuses SUPERSEDES. This is the nearest type that it takes. */
export const LINK_TYPE = 'REPLACES';
export const LINK_TYPES_READ = [LINK_TYPE, 'SUPERSEDES'];

/** MemoryGraph's own defaults. */
export const MEMORY_DEFAULTS = { type: 'general', importance: 0.5, confidence: 0.8 };
export const LINK_DEFAULTS = { strength: 0.5, confidence: 0.8, context: null, evidence_count: 1 };

export function isRuleMemory({ title, tags }: Memory): boolean {
  return title.startsWith(RULE_TITLE) || tags.some((tag) => tag.trim().toLowerCase() === RULE_TAG);
}

/** A string, number or boolean as text. Anything else is empty: `String` throws on some objects that JSON can spell. */
export function scalarText(value: unknown): string {
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

/** A memory from fields that another program wrote. What is missing is empty, so that it shows as a problem later. */
export function toMemory(id: string, fields: Record<string, unknown>): Memory {
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  const tags = Array.isArray(fields.tags) ? fields.tags.map(text) : [];
  return {
    ...fields,
    id,
    title: text(fields.title),
    content: text(fields.content),
    tags,
    created_at: text(fields.created_at),
  };
}

export function isEmpty({ add, edit, links, withdraw }: Batch): boolean {
  return add.length + edit.length + links.length + withdraw.length === 0;
}

/** Python before 3.11 cannot read a `Z`. */
export function memoryTime(time: number): string {
  return new Date(time).toISOString().replace('Z', '+00:00');
}
