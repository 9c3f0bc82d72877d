import { setImmediate as nextTurn } from 'node:timers/promises';
import { insertScores, selectScores } from '@/db/queries/scores';
import type { Context } from '../context';
import { fileIn } from '../history/tree';
import type { Inspection } from './checks/inspect';
import type { Profile } from './checks/overlap';
import { CHECKS_VERSION } from './checks/version';
import { contentKey, contentOf, type Specimen } from './specimen';

const EVALUATOR = `checks ${CHECKS_VERSION}`;

/** Loads the checks, which nothing pays for while every result is known. */
export async function inspectAfresh(specimen: Specimen, profiles?: Map<string, Profile>): Promise<Inspection> {
  const [{ inspect }, content] = await Promise.all([import('./checks/inspect'), contentOf(specimen)]);
  return inspect(content, profiles?.get(fileIn(specimen.tree, specimen.entry)?.hash ?? ''));
}

export interface Effort<S> {
  /** No further specimen is started after this many milliseconds. */
  budget?: number;
  /** Told of a specimen that cannot be read, which is then left out. Without it, the error is thrown. */
  onError?: (specimen: S, error: unknown) => void;
  /** Those that need not be taken again, by a main file's hash. */
  profiles?: Map<string, Profile>;
}

/** The checks' results, from the store where the content has been seen before. */
export async function inspectAll<S extends Specimen>(
  ctx: Context,
  specimens: S[],
  { budget = Number.POSITIVE_INFINITY, onError, profiles }: Effort<S> = {},
): Promise<Map<S, Inspection>> {
  const keyed = specimens.map((specimen) => [specimen, contentKey(specimen)] as const);
  const known = selectScores<Inspection>(
    ctx.db,
    EVALUATOR,
    keyed.map(([, key]) => key),
  );
  const [fresh, results] = [new Map<string, Inspection>(), new Map<S, Inspection>()];
  const deadline = performance.now() + budget;
  for (const [specimen, key] of keyed) {
    try {
      if (!known.has(key) && !fresh.has(key) && (fresh.size === 0 || performance.now() < deadline)) {
        fresh.set(key, await inspectAfresh(specimen, profiles));
        // A server answers other requests in between.
        await nextTurn();
      }
    } catch (error) {
      if (!onError) throw error;
      onError(specimen, error);
    }
    const result = known.get(key) ?? fresh.get(key);
    if (result) results.set(specimen, result);
  }
  insertScores(ctx.db, EVALUATOR, fresh);
  return results;
}
