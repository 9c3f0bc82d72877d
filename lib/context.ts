import type { Db } from '@/db/open';
import type { Viewer } from './projects/roles';
import type { MemoryGraphEnv } from './rule-stores/store';

export type Channel = 'browser' | 'cli' | 'hook' | 'mcp';

export type ModelEnv = Record<'model' | 'url' | 'key' | 'anthropicKey' | 'seconds', string | undefined>;

/** Everything that `lib/` knows of the world around it. */
export interface Context {
  db: Db;
  /** BACKSTEP_HOME. */
  dataDir: string;
  /** The user's home folder, as a real path. */
  home: string;
  /** Where Claude Code keeps the user's settings. */
  claudeDir: string;
  /** The variables that git runs with. */
  gitEnv: Record<string, string>;
  /** The actor where git has no identity. */
  osUser: string;
  channel: Channel;
  /** The name that an agent's MCP client gave. */
  client?: string;
  /** Who is signed in. Projects in which they have no role do not exist in this context. */
  viewer?: Viewer | undefined;
  /** The shell command that starts this Backstep on this data folder. */
  launcher: string;
  /** The model that the environment names. It overrides the one in Settings. */
  modelEnv: ModelEnv;
  memoryGraph: MemoryGraphEnv;
  now: () => number;
  /** Told when a webhook or a shared chain has something to send. */
  onAnnounced?: (() => void) | undefined;
  /** Told once an operation is journalled (0 done) and after each of its steps. */
  onProgress?: (done: number, total: number) => void;
}
