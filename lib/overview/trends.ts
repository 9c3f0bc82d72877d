import { type Filter, ONLY_ROLLBACKS } from '../audit/filter';
import { listEntries } from '../audit/list';
import type { Entry } from '../audit/read';
import { reportOn } from '../audit/report';
import { type Tally, tallyEntries } from '../audit/tally';
import type { Context } from '../context';

export interface Trends {
  rollbacks: number;
  /** One for each day and kind that has any. */
  daily: { time: number; kind: string; count: number }[];
  bySubject: Tally[];
  /** How long what was rolled back had been live, in milliseconds. Null where no entry says. */
  liveFor: { median: number; longest: number } | null;
  cost: number | null;
  undone: number;
  recent: Entry[];
}

const MOST_RANKED = 5;
const MOST_RECENT = 6;

/** The rollbacks of a period, from every source. */
export function readTrends(ctx: Context, filter: Filter): Trends {
  const { rollbacks, entries, bySubject, cost, undone } = reportOn(ctx, filter);
  const spans = entries
    .flatMap(({ time, liveSince }) => (liveSince && liveSince <= Date.parse(time) ? Date.parse(time) - liveSince : []))
    .sort((a, b) => a - b);
  const middle = [Math.floor, Math.ceil].map((round) => spans[round((spans.length - 1) / 2)] ?? 0);
  return {
    rollbacks,
    daily: tallyEntries(ctx, { ...filter, ...ONLY_ROLLBACKS }, ['day', 'kind']).map(({ count, latest }) => ({
      time: Date.parse(latest.time),
      kind: latest.subject.kind,
      count,
    })),
    bySubject: bySubject.slice(0, MOST_RANKED),
    liveFor: spans.length > 0 ? { median: middle.reduce((a, b) => a + b) / 2, longest: spans.at(-1) ?? 0 } : null,
    cost,
    undone,
    recent: listEntries(ctx, { projects: filter.projects }, { limit: MOST_RECENT }).entries,
  };
}
