import { randomUUID } from 'node:crypto';
import { only } from '../../collections';
import { timePlaceholder } from '../../operations/steps/rule-store';
import type { Link, Memory } from '../../rule-stores/graph';
import { deactivated, memoryFor, type RuleContent, type RuleRecord } from '../../rule-stores/record';
import type { RuleRow } from '../details';
import { type Group, shown } from '../groups';
import { sameContent } from '../terms';

/** What a plan does to one rule: its row in the preview, and what the store is given for it. */
export interface Change {
  row: RuleRow;
  add: Memory[];
  deactivate: RuleRecord[];
  links: Link[];
}

/** The content that a rule is to have, and the version that it is taken from. Null is to be removed. */
export type Wanted = { content: RuleContent; base?: RuleRecord; restores?: number } | null;

export function restoring(record: RuleRecord): Wanted {
  return { content: record, base: record, restores: record.version };
}

export function unchanged(scope: string, group: Group): Change {
  const active = group.active[0] ? shown(group.active[0]) : null;
  return {
    row: { scope, group: group.id, outcome: 'unchanged', before: active, after: active },
    add: [],
    deactivate: [],
    links: [],
  };
}

/** Every change is this one: whatever is active is deactivated, and what is wanted becomes the highest version plus one. */
export function changeTo(operation: string, scope: string, group: Group | string, wanted: Wanted): Change {
  const { id, active, versions } = typeof group === 'string' ? { id: group, active: [], versions: [] } : group;
  const settled = wanted ? sameContent(only(active), wanted.content) : active.length === 0;
  if (settled && typeof group !== 'string') return unchanged(scope, group);
  const row = { scope, group: id, before: active[0] ? shown(active[0]) : null };
  if (!wanted) return { row: { ...row, outcome: 'deactivated', after: null }, add: [], deactivate: active, links: [] };

  const { content, base, restores } = wanted;
  const { text, category, priority } = content;
  const after = { id: randomUUID(), version: (versions[0]?.version ?? 0) + 1, text, category, priority };
  const made = { operation, restores: restores ?? null, revives: versions.length > 0 && active.length === 0 };
  const outcome = restores ? 'restored' : versions.length > 0 ? 'changed' : 'added';
  return {
    row: { ...row, outcome, after, restores },
    add: [memoryFor({ ...after, scope, group: id, base, made }, timePlaceholder(operation))],
    deactivate: active,
    // A revived rule supersedes its last version, so that the chain stays whole.
    links: (active.length > 0 ? active : versions.slice(0, 1)).map(({ memory }) => ({ from: after.id, to: memory.id })),
  };
}

export function editsOf(operation: string, { deactivate }: Change): { id: string; before: string; after: string }[] {
  return deactivate.map((record) => ({
    id: record.memory.id,
    before: record.memory.content,
    after: deactivated(record, operation, timePlaceholder(operation)),
  }));
}

export function isChange({ add, deactivate }: Change): boolean {
  return add.length + deactivate.length > 0;
}
