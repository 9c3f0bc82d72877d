import type { Channel } from '../context';
import type { Notice } from '../errors';
import { sha256 } from '../files/hash';
import { baseName } from '../files/paths';
import type { Actor } from '../git/identity';
import type { Affected, Subject } from '../operations/plan';

export const SOURCES = ['own', 'teammate', 'skillcompass', 'autopilot', 'git'] as const;
export const OUTCOMES = ['done', 'refused', 'failed', 'reversed'] as const;

export type Source = (typeof SOURCES)[number];
export type Outcome = (typeof OUTCOMES)[number];

/** Why an entry cannot be vouched for: it has no hash, it is at or after a break, or its log no longer holds it. */
export type Mark = 'unchained' | 'broken' | 'gone';

/** What was wrong with a chain, and when that was first seen. */
export interface Break extends Notice {
  time: number;
  acknowledged?: { by: string; note: string };
}

/** The actions that count as a rollback, wherever rollbacks are listed or counted. */
export const ROLLBACKS = [
  'skill.rollback',
  'rule.rollback',
  'rule.rollback-all',
  'checkpoint.rollback',
  'checkpoint.revert',
  'file.rollback',
  'project.rollback',
  'work.restore',
];
export const NOTE = 'audit.note';
export const REVIEW = 'audit.review';

/**
 * The part of an entry that is fit to share: codes and relative paths, no sentence of ours and no content.
 * Actions, kinds and codes are open sets, because a teammate may run a newer Backstep.
 */
export interface AuditEvent {
  /** Other tools do not always say when, who or how. Backstep does. */
  time: string;
  actor: Actor | null;
  channel: Channel | null;
  /** The MCP client that proposed it. Unless the channel is `mcp` too, a person confirmed it. */
  client?: string;
  action: string;
  subject: Omit<Subject, 'kind'> & { kind: string };
  from: string | null;
  to: string | null;
  reason: string | null;
  outcome: Outcome;
  /** Why it was refused or failed. */
  code?: string | null;
  recovered?: 'finish' | 'back' | 'unasked' | null;
  /** A note or a mark has the operation of the entry that it is about. */
  operation: string;
  undoes?: string | null;
  /** The hash of the entry that a note or a mark is about. */
  about?: string;
  /** Digests of the subject's content. */
  hashes?: { before: string; after: string };
  /** Where a repository's branch was, and where it was to go. */
  commits?: { before: string | null; after: string | null };
  affects?: Affected;
  /** The codes of the warnings that the preview showed. */
  warnings?: string[];
  /** Overall scores, both by one evaluator. */
  score?: { before: number; after: number };
  /** When the version that it replaced was made. */
  liveSince?: number;
  hard?: boolean;
  backup?: string;
  /** What the work that it took back had cost, in dollars. */
  cost?: number;
}

/** What is hashed. `details` is the digest of the private part, so a chain can be verified without it. */
export interface AuditRecord extends AuditEvent {
  v: 1;
  seq: number;
  details: string;
}

/** The part that stays on this machine. It is stored with a random salt, so its digest gives nothing away. */
export interface Details {
  root: string;
  files: { name: string; before: string | null; after: string | null }[];
  warnings: Notice[];
  cause: Notice | null;
  rescued: { path: string; copy: string | null }[];
  /** What the rule said, where the subject is one rule. */
  rule: { text: string; serverWide: boolean };
}

export function entryHash(previousHash: string, record: string): string {
  return sha256(`${previousHash}\n${record}`);
}

/** The way to something outside the project would show where things are on this machine. */
export function shareable(subject: Subject): Subject {
  const inside = (file: string): string => (/^(\.\.\/|~?\/|[a-z]:[/\\])/i.test(file) ? `…/${baseName(file)}` : file);
  return { ...subject, name: inside(subject.name), path: inside(subject.path) };
}
