import { isRecord } from '../collections';
import { sha256 } from '../files/hash';
import { readIsoTime } from '../files/iso-time';
import { parseRecord } from '../files/json';
import { type Graph, MEMORY_DEFAULTS, type Memory, RULE_TAG, RULE_TITLE, scalarText } from './graph';

const DEFAULT_PRIORITY = 50;

/** What an agent is told. Two versions with the same content are the same rule. */
export interface RuleContent {
  text: string;
  category: string;
  priority: number;
}

/** One version of a rule. */
export interface RuleRecord extends RuleContent {
  memory: Memory;
  /** In lower case. */
  scope: string;
  group: string;
  version: number;
  active: boolean;
  time: number;
  /** `user_request`, `correction` or `auto_extracted`. */
  by: string | null;
  /** Set where Backstep made it. `revives` says that no version was active until then. */
  made: { operation: string; restores: number | null; revives: boolean } | null;
  /** When it was deactivated, where that was recorded. */
  ended: { time: number; operation: string | null } | null;
}

export interface BrokenRecord {
  memory: Memory;
  /** Null where nothing in it names one. */
  scope: string | null;
  /** The first field that is unusable, or `json`. */
  field: string;
}

export interface Records {
  byScope: Map<string, RuleRecord[]>;
  broken: BrokenRecord[];
}

// A model composes each record, so a number may be quoted, and a word capitalised.
const wordOf = (value: unknown): string | null => (typeof value === 'string' && value.trim()) || null;
const FLAGS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

function countOf(value: unknown): number | null {
  const count = typeof value === 'string' ? Number(value.trim().replace(/^[vp]/i, '') || Number.NaN) : value;
  return typeof count === 'number' && Number.isSafeInteger(count) && count >= 0 ? count : null;
}

/** Records are dated in UTC, whether or not they say so. */
function timeOf(value: unknown): number | null {
  const time = readIsoTime(wordOf(value) ?? '', 'utc')?.time ?? Number.NaN;
  return Number.isNaN(time) ? null : time;
}

function parse(memory: Memory): RuleRecord | BrokenRecord {
  const fields = parseRecord(memory.content);
  const scope = wordOf(fields?.agent_scope)?.toLowerCase();
  const broken = (field: string): BrokenRecord => ({
    memory,
    scope: scope ?? /^behavior_rule:([^:]+):/.exec(memory.title)?.[1]?.toLowerCase() ?? null,
    field,
  });
  if (!fields) return broken('json');
  const [text, group, version] = [wordOf(fields.rule), wordOf(fields.rule_group_id), countOf(fields.version)];
  const priority = countOf(fields.priority ?? DEFAULT_PRIORITY);
  const active = FLAGS.get(scalarText(fields.active).trim().toLowerCase());
  const time = timeOf(fields.modified_at ?? (version === 1 ? fields.created_at : null) ?? memory.created_at);
  if (!scope) return broken('agent_scope');
  if (!group) return broken('rule_group_id');
  if (!text) return broken('rule');
  if (!version) return broken('version');
  if (priority === null) return broken('priority');
  if (active === undefined) return broken('active');
  if (time === null) return broken('modified_at');
  const category = wordOf(fields.category)?.toLowerCase() ?? 'general';
  const by = wordOf(fields.modified_by ?? fields.source);
  return {
    memory,
    scope,
    group,
    version,
    text,
    category,
    priority,
    active,
    time,
    by,
    ...marksOf(fields, version, time, active),
  };
}

/** Another tool that rolls back copies every field. Marks that belong to an earlier version are not believed. */
function marksOf(
  fields: Record<string, unknown>,
  version: number,
  time: number,
  active: boolean,
): Pick<RuleRecord, 'made' | 'ended'> {
  const mark = isRecord(fields.backstep) && fields.backstep.version === version ? fields.backstep : {};
  const [operation, end] = [wordOf(mark.added_by), active ? null : timeOf(fields.deactivated_at)];
  return {
    made: operation ? { operation, restores: countOf(mark.restores), revives: mark.revives === true } : null,
    ended: end !== null && end >= time ? { time: end, operation: wordOf(mark.deactivated_by) } : null,
  };
}

const parsed = new WeakMap<Graph, Records>();

export function recordsOf(graph: Graph): Records {
  const known = parsed.get(graph);
  if (known) return known;
  const all = graph.memories.map(parse);
  const records = {
    byScope: Map.groupBy(
      all.filter((each) => 'group' in each),
      (record) => record.scope,
    ),
    broken: all.filter((each) => 'field' in each),
  };
  parsed.set(graph, records);
  return records;
}

/** Changes whenever a rule of these scopes does. */
export function digestOfScopes(graph: Graph, scopes: string[]): string {
  const records = scopes.flatMap((scope) => recordsOf(graph).byScope.get(scope.toLowerCase()) ?? []);
  return sha256(
    records
      .map(({ memory }) => `${memory.id} ${memory.content}`)
      .sort()
      .join('\n'),
  );
}

export interface NewVersion extends RuleContent {
  id: string;
  scope: string;
  group: string;
  version: number;
  /** The version that it is made from. Fields that Backstep does not know are carried over. */
  base: RuleRecord | undefined;
  made: NonNullable<RuleRecord['made']>;
}

export function memoryFor(
  { id, scope, group, version, text, category, priority, base, made }: NewVersion,
  now: string,
): Memory {
  const { deactivated_at: _, ...inherited } = (base && parseRecord(base.memory.content)) ?? {};
  const content = {
    schema_version: '1.0.0',
    source: 'user_request',
    created_at: now,
    ...inherited,
    category,
    rule: text,
    priority,
    version,
    active: true,
    agent_scope: scope,
    rule_group_id: group,
    modified_at: now,
    modified_by: 'user_request',
    backstep: {
      version,
      added_by: made.operation,
      restores: made.restores ?? undefined,
      revives: made.revives || undefined,
    },
  };
  const slug =
    text
      .slice(0, 40)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-|-$/g, '') || 'unnamed-rule';
  return {
    id,
    ...MEMORY_DEFAULTS,
    title: `${RULE_TITLE}${scope}:${category}:${slug}:v${version}`.slice(0, 200),
    content: JSON.stringify(content),
    tags: [RULE_TAG, scope.toLowerCase(), category],
    created_at: now,
    updated_at: now,
  };
}

/** The record's content once it is deactivated. `modified_at` stays, because it says when the version began. */
export function deactivated({ memory, version, made }: RuleRecord, operation: string, now: string): string {
  const fields = parseRecord(memory.content);
  const backstep = { ...(made && isRecord(fields?.backstep) && fields.backstep), version, deactivated_by: operation };
  return JSON.stringify({ ...fields, active: false, deactivated_at: now, backstep });
}
