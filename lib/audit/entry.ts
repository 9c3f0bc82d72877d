import type { Channel } from '../context';
import type { Code, Notice } from '../errors';
import { sha256 } from '../files/hash';
import type { Actor } from '../git/identity';
import type { Action, Affected, Subject } from '../operations/plan';

export type Outcome = 'done' | 'refused' | 'failed' | 'reversed';

/** The part of an entry that is fit to share: codes and relative paths, no sentence of ours and no content. */
export interface AuditEvent {
  time: string;
  actor: Actor;
  channel: Channel;
  action: Action;
  subject: Subject;
  from: string | null;
  to: string | null;
  reason: string | null;
  outcome: Outcome;
  /** Why it was refused or failed. */
  code: Code | null;
  recovered: 'finish' | 'back' | 'unasked' | null;
  operation: string;
  undoes: string | null;
  /** Digests of the subject's content. */
  hashes: { before: string; after: string };
  /** Where a repository's branch was, and where it was to go. */
  commits?: { before: string | null; after: string | null };
  affects?: Affected;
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
}

export function entryHash(previousHash: string, record: string): string {
  return sha256(`${previousHash}\n${record}`);
}
