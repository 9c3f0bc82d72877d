import type { Context } from '../context';
import { type Filter, ONLY_ROLLBACKS } from './filter';
import { listEntries } from './list';
import type { Entry } from './read';
import { type Tally, tallyEntries } from './tally';

export interface Report {
  rollbacks: number;
  /** Rollbacks that were refused, failed or taken back. */
  attempts: number;
  /** The newest of the rollbacks. The three figures below are of these. */
  entries: Entry[];
  scored: { count: number; improved: number };
  undone: number;
  cost: number | null;
  bySubject: Tally[];
  byActor: Tally[];
}

const MOST_LISTED = 1000;
const MOST_RANKED = 10;

/** What was rolled back, by whom, whether it helped, and what keeps being rolled back. */
export function reportOn(ctx: Context, given: Filter): Report {
  const filter = { ...given, ...ONLY_ROLLBACKS };
  const total = (tallies: Tally[]): number => tallies.reduce((sum, { count }) => sum + count, 0);
  const { entries } = listEntries(ctx, filter, { limit: MOST_LISTED });
  const byActor = tallyEntries(ctx, filter, ['actor']);
  const scores = entries.flatMap(({ score }) => score ?? []);
  const costs = entries.flatMap(({ cost, undoneBy }) => (undoneBy === null ? (cost ?? []) : []));
  return {
    rollbacks: total(byActor),
    attempts: total(tallyEntries(ctx, { ...filter, outcome: undefined }, [])) - total(byActor),
    entries,
    scored: { count: scores.length, improved: scores.filter(({ before, after }) => after > before).length },
    undone: entries.filter(({ undoneBy }) => undoneBy !== null).length,
    cost: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
    bySubject: tallyEntries(ctx, filter, ['subject']).slice(0, MOST_RANKED),
    byActor: byActor.slice(0, MOST_RANKED),
  };
}
