import type { Context } from '../context';
import { BackstepError } from '../errors';
import { reachesServer } from '../projects/roles';
import { builtInStore } from './built-in';
import { commandStore } from './command';
import { sqliteStore } from './sqlite';
import type { RuleStore, StoreRef } from './store';

export function openStore(ctx: Context, projectId: string, ref: StoreRef): RuleStore {
  if (ref.kind !== 'built-in' && !reachesServer(ctx)) throw new BackstepError('rule-store-shared');
  if (ref.kind === 'sqlite') return sqliteStore(ref.file);
  return ref.kind === 'command' ? commandStore(ctx) : builtInStore(ctx, projectId);
}
