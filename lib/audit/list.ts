import { selectEntries } from '@/db/queries/audit';
import { type EntryKey, selectExamples, selectKeys } from '@/db/queries/audit-search';
import { unique } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { settle } from '../operations/recover';
import { type Filter, resolveFilter } from './filter';
import { type Entry, readRows, withSequels } from './read';

export interface EntryPage {
  /** Newest first. */
  entries: Entry[];
  /** The `before` of the next, older page. */
  next: string | null;
}

const PAGE = 250;
const MOST_CHOICES = 500;

export function listEntries(
  ctx: Context,
  filter: Filter,
  { before, limit }: { before?: string | undefined; limit: number },
): EntryPage {
  settle(ctx);
  const { criteria, chains } = resolveFilter(ctx, filter);
  const found = selectKeys(ctx.db, criteria, before ? readKey(before) : undefined, limit + 1);
  const keys = found.slice(0, limit);
  const ids = keys.map(({ id }) => id);
  const rows = new Map(selectEntries(ctx.db, ids).map((row) => [row.id, row]));
  const inOrder = ids.flatMap((id) => rows.get(id) ?? []);
  const last = keys.at(-1);
  return {
    entries: withSequels(ctx, chains, readRows(ctx, chains, inOrder)),
    next: found.length > limit && last?.time != null ? `${last.time}_${last.id}` : null,
  };
}

function readKey(text: string): EntryKey {
  const [, time, id] = /^(-?\d{1,16})_(\d{1,15})$/.exec(text) ?? [];
  if (!id) throw new BackstepError('bad-page', { value: text });
  return { time: Number(time), id: Number(id) };
}

/** Every entry that matches, newest first, a page at a time. */
export function* entryPages(ctx: Context, filter: Filter): Generator<Entry[]> {
  let before: string | undefined;
  do {
    const page = listEntries(ctx, filter, { before, limit: PAGE });
    yield page.entries;
    before = page.next ?? undefined;
  } while (before);
}

/** The subjects and actors that there are to filter by. */
export function listChoices(ctx: Context, filter: Filter): { subjects: string[]; actors: string[] } {
  const { criteria, chains } = resolveFilter(ctx, filter);
  const namesIn = (column: 'subject' | 'actor'): string[] => {
    const ids = criteria.chains.flatMap((chain) => selectExamples(ctx.db, chain, column, MOST_CHOICES));
    const names = readRows(ctx, chains, selectEntries(ctx.db, ids)).flatMap((entry) => entry[column]?.name ?? []);
    return unique(names).sort((a, b) => a.localeCompare(b));
  };
  return { subjects: namesIn('subject'), actors: namesIn('actor') };
}
