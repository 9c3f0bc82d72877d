import { BackstepError } from '../errors';
import { LIMITS, MB } from '../limits';
import type { RuleContent } from '../rule-stores/record';
import type { StoreRef } from '../rule-stores/store';

// What the browser needs too, so nothing here may import from Node.

export const GLOBAL = 'global';
export const AGENTS_FOLDER = '.claude/agents/custom';

export const CATEGORIES = ['communication', 'coding', 'delegation', 'analysis', 'quality'] as const;
export const NEW_RULE = { category: 'quality', priority: 50 };
export const PRIORITIES = { min: 1, max: 100 };

/** The subject of a change to one rule, to a scope's rules, or to all. The journal is searched by its prefix. */
export function subjectIdOf(scope = '', group?: string): string {
  return group ? `rule:${scope}:${group}` : `rule:${scope}`;
}

/** For a message that names a store. A message cannot select on a word with a hyphen. */
export function storeParams(store: StoreRef): { store: string; path: string } {
  return { store: store.kind.replace('-', ''), path: store.kind === 'sqlite' ? store.file : '' };
}

export function requireImportSize(name: string, size: number): void {
  if (size > LIMITS.manifestBytes)
    throw new BackstepError('rule-export-too-large', { name, limit: LIMITS.manifestBytes / MB });
}

export function sameContent(a: RuleContent | null | undefined, b: RuleContent | null | undefined): boolean {
  return a?.text === b?.text && a?.category === b?.category && a?.priority === b?.priority;
}
