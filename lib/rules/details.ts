import type { RuleContent } from '../rule-stores/record';
import type { StoreRef } from '../rule-stores/store';

/** What the preview of a change to rules shows, beyond behavior.md and checks. */
export interface RuleDetails {
  kind: 'rules';
  store: StoreRef;
  /** The store that the project is bound to. Afterwards that is `store`, except where a move is undone. */
  bound: { before: StoreRef | null; after: StoreRef | null };
  rows: RuleRow[];
  /** The moment that is rolled back to, and how it was read. */
  moment?: Moment;
}

export interface Moment {
  time: number;
  /** With its offset from UTC. */
  local: string;
  /** Null where the text named its own zone. */
  zone: string | null;
}

export interface ShownRule extends RuleContent {
  /** The memory's. */
  id: string;
  version: number;
}

/** What happens to one rule. */
export interface RuleRow {
  scope: string;
  group: string;
  outcome: 'added' | 'changed' | 'restored' | 'deactivated' | 'unchanged';
  /** The active version, now and afterwards. */
  before: ShownRule | null;
  after: ShownRule | null;
  /** The version whose content `after` has. */
  restores?: number;
  /** Set where this version was removed at an unknown time. `wasActive` is the user's answer. */
  uncertain?: ShownRule & { wasActive: boolean | null };
}
