import type { Locked } from '../operations/lock';
import type { Batch, Graph } from './graph';

export type StoreRef = { kind: 'built-in' } | { kind: 'sqlite'; file: string } | { kind: 'command' };

export type StoreKind = StoreRef['kind'];

/** What the environment says about MemoryGraph. Nothing in it comes from a browser or a project. */
export interface MemoryGraphEnv {
  sqliteFile: string;
  falkorFile: string;
  backend: string | undefined;
  /** A program, or a JSON list of a program and its first arguments. */
  command: string | undefined;
  /** The variables that the command runs with. */
  variables: Record<string, string | undefined>;
}

export interface RuleStore {
  /** With `recent`, a store that is slow to read may answer with what it held a moment ago. */
  read: (recent?: boolean) => Promise<Graph>;
  /** What it holds, as far as is known without waiting. */
  known: () => Graph | undefined;
  /** Writes what `decide` makes of the present content. It takes the lock, so only the engine can call it. */
  write: (locked: Locked, decide: (graph: Graph) => Batch) => Promise<void>;
}
