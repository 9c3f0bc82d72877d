import { selectEntries } from '@/db/queries/audit';
import { type Grouping, selectCounts } from '@/db/queries/audit-search';
import type { Context } from '../context';
import { type Filter, resolveFilter } from './filter';
import { type BareEntry, readRows } from './read';

export interface Tally {
  count: number;
  /** The group's newest entry, from which its project, kind, subject, actor or day can be read. */
  latest: BareEntry;
}

const KEYS: Record<Grouping, (entry: BareEntry) => unknown> = {
  kind: ({ subject }) => subject.kind,
  // A whole project goes by its folder's name, which differs from clone to clone.
  subject: ({ projectId, subject: { kind, name } }) => [
    projectId,
    kind,
    kind === 'repository' || kind === 'project' || name,
  ],
  actor: ({ actor, signer }) => [actor?.name, signer],
  day: ({ time }) => new Date(time).toDateString(),
};

/** Counts the matching entries in groups, the largest first, from the index alone. Days are local. */
export function tallyEntries(ctx: Context, filter: Filter, by: Grouping[]): Tally[] {
  const { criteria, chains } = resolveFilter(ctx, filter);
  const counts = new Map(selectCounts(ctx.db, criteria, by).map(({ id, count }) => [id, count]));
  const examples = readRows(ctx, chains, selectEntries(ctx.db, [...counts.keys()]));
  const groups = Map.groupBy(examples, (entry) => JSON.stringify(by.map((each) => KEYS[each](entry))));
  return [...groups.values()]
    .map((group) => ({
      count: group.reduce((sum, { id }) => sum + (counts.get(id) ?? 0), 0),
      latest: group.reduce((a, b) => (b.time > a.time ? b : a)),
    }))
    .sort((a, b) => b.count - a.count || b.latest.id - a.latest.id);
}
