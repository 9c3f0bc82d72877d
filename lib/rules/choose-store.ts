import { selectBoundStore } from '@/db/queries/rules';
import type { Context } from '../context';
import { BackstepError, type Notice, notice } from '../errors';
import { statOf } from '../files/read';
import type { Project } from '../projects/project';
import { reachesServer } from '../projects/roles';
import type { StoreKind, StoreRef } from '../rule-stores/store';

export interface StoreChoice {
  store: StoreRef;
  /** The store of the project's latest change. */
  bound: StoreRef | null;
  /** The one that is used unless another is asked for. */
  usual: StoreKind;
  available: StoreKind[];
  /** Set while a MemoryGraph that only its command can reach may hold this project's rules. */
  unreachable: Notice | null;
}

/** Until a project's first change: the command if one is set, else MemoryGraph's file if there is one, else Backstep's own. */
export function chooseStore(ctx: Context, project: Project, asked?: string): StoreChoice {
  const { command, sqliteFile } = ctx.memoryGraph;
  const bound = selectBoundStore(ctx.db, project.id) ?? null;
  const found: StoreRef[] = [
    ...(command ? [{ kind: 'command' } as const] : []),
    ...(statOf(sqliteFile) ? [{ kind: 'sqlite', file: sqliteFile } as const] : []),
    { kind: 'built-in' },
    ...(bound ? [bound] : []),
  ];
  const usual = bound ?? (found[0] as StoreRef);
  if (!reachesServer(ctx)) {
    // Starting afresh in the built-in store would hide rules that the shared one may hold.
    if (usual.kind !== 'built-in' || (asked && asked !== 'built-in') || (!bound && unreachableIn(ctx)))
      throw new BackstepError('rule-store-shared');
    return { store: usual, bound, usual: usual.kind, available: ['built-in'], unreachable: null };
  }
  const store = asked ? found.find((each) => each.kind === asked) : usual;
  if (!store && asked === 'sqlite') throw new BackstepError('rule-file-missing', { path: sqliteFile });
  if (!store) throw new BackstepError(asked === 'command' ? 'rule-command-unset' : 'bad-store', { store: asked ?? '' });
  const available = (['built-in', 'sqlite', 'command'] as const).filter((kind) =>
    found.some((each) => each.kind === kind),
  );
  return {
    store,
    bound,
    usual: usual.kind,
    available,
    unreachable: bound || asked || command ? null : unreachableIn(ctx),
  };
}

function unreachableIn({ memoryGraph: { backend, falkorFile } }: Context): Notice | null {
  if (backend === 'sqlite') return null;
  if (statOf(falkorFile)) return notice('rule-store-unreachable', { store: `FalkorDBLite (${falkorFile})` });
  return backend && backend !== 'auto' ? notice('rule-store-unreachable', { store: backend }) : null;
}

export function sameStore(a: StoreRef, b: StoreRef | null): boolean {
  return a.kind === 'sqlite' ? b?.kind === 'sqlite' && a.file === b.file : a.kind === b?.kind;
}
