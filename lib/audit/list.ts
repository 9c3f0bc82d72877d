import { selectEntries } from '@/db/queries/audit';
import { type EntryKey, selectExamples, selectKeys, selectRepositoryExample } from '@/db/queries/audit-search';
import { unique } from '../collections';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { settle } from '../operations/recover';
import { type Filter, projectNames, resolveFilter } from './filter';
import { type BareEntry, type Entry, readRows, withSequels } from './read';
import { localName } from './subject';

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
  const projects = projectNames(ctx);
  const namesIn = (
    examples: (chain: number) => number[],
    nameOf: (entry: BareEntry) => string | undefined,
  ): string[] => {
    const entries = readRows(ctx, chains, selectEntries(ctx.db, criteria.chains.flatMap(examples)));
    return unique(entries.flatMap((entry) => nameOf(entry) ?? [])).sort((a, b) => a.localeCompare(b));
  };
  return {
    subjects: namesIn(
      (chain) => [...selectExamples(ctx.db, chain, 'subject', MOST_CHOICES), ...selectRepositoryExample(ctx.db, chain)],
      (entry) => localName(entry, projects),
    ),
    actors: namesIn(
      (chain) => selectExamples(ctx.db, chain, 'actor', MOST_CHOICES),
      ({ actor }) => actor?.name,
    ),
  };
}
